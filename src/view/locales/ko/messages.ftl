## 칩과 카드

currency = 원
chips = { $amount }원
one-chip = { $amount }원
bets = 베팅액의 { $amount }배
share-of-a-bet = 베팅액의 { $share }
card-name = { $suit } { $rank }
rank-ace = 에이스
rank-jack = 잭
rank-queen = 퀸
rank-king = 킹
suit-spades = 스페이드
suit-hearts = 하트
suit-diamonds = 다이아몬드
suit-clubs = 클로버
total-soft = 소프트 { $points }
row-hard = 하드 { $points }
row-pair = { $value } 페어
total-bust = { $points }, 버스트
move-hit = 히트
move-stand = 스탠드
move-double = 더블
move-split = 스플릿
move-surrender = 서렌더
move-insure = 보험 들기
move-decline = 보험 거절
outcome-blackjack = 블랙잭
outcome-dealer-bust = 딜러 버스트
outcome-win = 딜러보다 높음
outcome-push = 무승부
outcome-loss = 딜러가 더 높음
outcome-bust = 21 초과
outcome-dealer-blackjack = 딜러 블랙잭
outcome-surrender = 서렌더

## 규칙

rules-title = 규칙: { $rules }
rule-decks = { $value }덱
rule-soft17 = 딜러는 소프트 17에서 { $value ->
    [hit] 히트
   *[stand] 스탠드
}
rule-blackjack = 블랙잭 배당 { $value }
rule-peek = 딜러가 블랙잭을 먼저 확인
rule-no-peek = 블랙잭 확인 없음, 딜러의 블랙잭은 보통의 21
rule-european = 유럽식: 블랙잭 확인 없음, 딜러의 블랙잭은 더블과 스플릿까지 가져감
rule-rsa = 에이스 재스플릿 { $value ->
    [yes] 가능
   *[no] 없음
}
rule-double = { $value ->
    [no] 더블 없음
    [any] 첫 두 장이면 더블 가능
   *[range] 합계 { $value }에서 더블 가능
}
rule-das = 스플릿 후 더블 { $value ->
    [yes] 가능
   *[no] 불가
}
rule-hands = { $hands ->
    [1] 스플릿 없음
   *[other] 스플릿하면 패는 최대 { $hands }개
}
rule-surrender = 서렌더 { $value ->
    [yes] 가능
   *[no] 없음
}
rule-insurance = 보험 { $value ->
    [yes] 가능
   *[no] 없음
}

## 패와 테이블

hand-title = 블랙잭
table-title = 블랙잭 테이블 · { $number }번째 판
title-won = 이겼어요
title-lost = 졌어요
title-even = 본전이에요
title-blackjack = 블랙잭!
title-dealer-bust = 딜러 버스트
title-bust = 버스트
title-dealer-blackjack = 딜러 블랙잭
title-surrender = 서렌더
title-push = 무승부
round-over = { $number }번째 판 결과
round-dealer-bust = { $number }번째 판: 딜러 버스트
round-dealer-blackjack = { $number }번째 판: 딜러 블랙잭
dealer = 딜러
player = 내 패
seat = { $number }번 자리
seat-bet = 베팅 { $bet }
seat-net = 이 테이블에서 { $net }
host = 방장
not-joined = 아직 참가 전
insured = 보험
erased-player = 떠난 플레이어
a-manager = 관리자
dealer-shows = { $card }, 뒤집힌 카드 한 장
doubled = 더블
timed-out = 시간 초과
away = 자리 비움
solo-bet = 베팅: { $bet }
solo-balance = 잔액: **{ $balance }**
sitting = { $strip } 지금까지: **{ $net }**
streak = 🔥 { $wins }연승 중이에요.
best-streak = 🔥 { $wins }연승, 내 최고 기록이에요.
table-turn = 내 패에 ▶ 표시가 있으면 선택할 차례예요. 고르지 않으면 { $deadline } 스탠드해요.
table-insurance = 딜러의 공개 카드가 에이스예요. 보험을 드시겠어요? 베팅의 절반을 내고, 딜러가 블랙잭이면 2:1로 받아요. { $deadline } 마감해요.
table-watching = 이번 판은 쉬어요: { $players }. 참가를 눌러 두면 다음 판은 기다려 드려요.
table-idle = 한 판 더를 누르면 다음 판을 시작해요. 아무도 누르지 않으면 { $deadline } 테이블을 닫아요.
table-staked = 준비 완료: { $players }. { $deadline } 카드를 돌려요.
table-waiting = 기다리는 중: { $players }
table-new-seat = 빈자리가 있어요. 참가를 누르면 { $bet } 베팅으로 함께해요.
insurance-offer = 딜러의 공개 카드가 에이스예요. 보험을 드시겠어요? 보험료는 { $stake }이고, 딜러가 블랙잭이면 2:1로 받아요.
insurance-held = 보험료 { $stake }
insurance-result = 보험: { $net }
footer-hand = 게임 #{ $id } · { $rules }
footer-moves = 선택 횟수: { $moves }
secret-renewed = 이번 판부터 셔플에 새 비밀값을 써요. 새 봉인 해시는 { COMMAND("verify") }에서 볼 수 있어요.
lobby = 참가를 누르면 { $bet } 베팅으로 함께해요. 금액은 베팅…으로 바꿀 수 있어요. 방장이 시작을 누르면 바로, 아니면 { $deadline } 카드를 돌려요.
lobby-title = 블랙잭 테이블 · { $taken }/{ $most }명
left-out = 베팅할 수 없어 이번 판에서 빠졌어요: { $players }
table-closed = 이 테이블은 닫혔어요. { COMMAND("table") }로 새로 열어 주세요.
table-moved = 테이블을 채널 아래쪽으로 옮겼어요. ⬇️
table-ranking = 오늘의 성적
contest-lobby-title = 대회 · { $taken }/{ $most }명
contest-terms = 모두 대회용 칩 { $stack }개로 시작하고, { $rounds }판이 끝났을 때 칩이 가장 많은 사람이 우승해요. 내 지갑의 돈은 걸지 않아요.
contest-chips = 칩
contest-prize = 🏆 우승 상금: **{ $prize }**
contest-lobby = 참가를 누르면 함께할 수 있어요. 첫 베팅은 { $bet }칩이고, 베팅…을 눌러 바꿀 수 있어요. 방장이 시작을 누르면 바로, 아니면 { $deadline } 시작해요.
contest-title = 대회 · { $rounds }판 중 { $number }번째 판
contest-call = **{ $rounds }판 중 { $number }번째 판이에요. 베팅해 주세요.** 베팅액은 카드를 돌릴 때 공개돼요.
contest-idle = 아무도 베팅하지 않으면 { $deadline } 우승자 없이 대회가 끝나요.
contest-staked = 준비 완료: { $players }. { $deadline } 카드를 돌리고, 그때까지 베팅하지 않은 분은 { $min }칩을 걸게 돼요.
contest-all-in = 같은 금액을 누르면 올인이 돼요: { $players }
contest-bet-placed = 내 베팅: { $bet }. 카드를 돌릴 때까지 다른 사람에게는 보이지 않아요.
contest-standings = 순위
contest-out = { $number }번째 판에 탈락
contest-left-out = 대회에서 빠졌어요: { $players }
contest-won = { $count ->
    [1] 🏆 **{ $winners }** 님이 우승했어요!
   *[other] 🏆 **{ $winners }** 님이 공동 우승했어요!
}
contest-podium = 최종 순위
contest-prize-won = 상금 { $prize }
contest-over = 대회가 끝났어요
contest-no-winner = 우승자 없이 끝났어요.
button-again = 한 판 더 ({ $bet })
button-table-again = 한 판 더
button-same-bet = 같은 금액
button-rematch = 재대결
button-give-up = 기권
button-half = 적게 걸기 ({ $bet })
button-twice = 많이 걸기 ({ $bet })
button-bet = 베팅…
button-join = 참가
button-leave = 나가기
button-deal = 시작
button-hint = 힌트
button-review = 복기
button-share = 공유
button-previous = 이전
button-next = 다음
button-season = 새 시즌 시작
button-forget = 내 정보 삭제
button-balances = 확인
button-break = 휴식 시작
button-daily = 출석 보상
button-community = 커뮤니티 경제 쓰기
button-classic = 클래식 경제 쓰기

## 코치와 확률

versus = 내 패 { $hand }, 딜러 { $up }
cards-assumed = { $position } (이 카드로 가정했어요)
removed = 슈에서 빠진 카드: { $cards }
dealer-totals = 공개 카드가 { $up }일 때 딜러의 최종 합
dealer-blackjack = 블랙잭
drill-title = 연습: 최선의 선택은?
drill-insurance = 연습: 보험을 들까요?
drill-score = **{ $all }문제 중 { $right }개** 정답{ $streak ->
    [0] {""}
    [1] {""}
   *[other] , { $streak }개 연속
}
drill-welcome = 연습 · { $rules } · q를 누르면 끝나요
drill-goodbye = { $all }문제 중 { $right }개가 최선이었어요. 실수로 인한 손해는 베팅액의 { $cost }배예요.
challenge-question = 오늘의 도전: { $number }/{ $all }
challenge-title = { $date }의 도전
challenge-score = 손해는 { $cost }, { $seconds }초
challenge-helped = { COMMAND("odds") }의 도움을 받아 순위에서 빠져요
challenge-result = **{ $all }문제 중 { $right }개** { $squares }
    { $player } · { $score } · { $streak }일 연속
best-move = 최선의 선택: { $choice }
why-hit-safe = 어떤 카드가 와도 버스트가 되지 않고, 한 장 더 받는 편이 나아요.
why-hit = 한 장 더 받으면 { $chance } 확률로 버스트지만, 여기서 멈추면 더 불리해요.
why-stand-soft = 한 장 더 받으면 좋아지기보다 나빠지기 쉬운 패예요.
why-stand = 한 장 더 받으면 { $chance } 확률로 버스트라서, 딜러에게 맡기는 편이 나아요.
why-double = 딱 한 장만 더 받아도 이길 확률이 질 확률보다 높아서, 두 배로 걸 만해요.
why-split-to-win = 한 패로 두는 것보다 두 패로 나눌 때 더 많이 따요.
why-split-to-lose-less = 불리한 상황이지만, 두 패로 나누면 덜 잃어요.
why-surrender = 계속하면 평균적으로 베팅의 절반 넘게 잃는데, 포기하면 절반만 잃어요.
why-insure = 딜러가 블랙잭일 확률이 3분의 1 이상이라서 보험이 손해가 아니에요.
why-decline = 딜러가 블랙잭일 확률이 3분의 1을 넘지 않아서 보험은 이득이 없어요.
hint-values = 선택마다 평균적으로 따거나 잃는 금액이에요.
bust-chance = 히트했을 때 버스트 확률: { $chance }
review-title = 게임 #{ $id } 복기
review-best = ✓ { $position }: { $choice } (최선)
review-basic = ✓ { $position }: { $choice } (기본 전략). 이 카드 조합에서는 { $best }도 그 이상으로 좋아요
review-mistake = ✗ { $position }: { $choice }. 최선은 **{ $best }**, 평균 손해 { $cost }
review-helped = 도움 받음
review-nothing = 선택할 일이 없었던 판이에요.
review-perfect = **실수가 없었어요.**
review-total = **실수로 인한 평균 손해: { $cost }**
odds-footer = { $rules } · 정확한 기댓값
odds-insurance = 보험: { $amount }. { $pays ->
    [yes] 드는 편이 나아요.
   *[no] 들지 않는 편이 나아요.
}
odds-footer-peek = { $rules } · 딜러가 블랙잭이 아닐 때의 정확한 기댓값
edge-best = 카드 구성까지 따져 최선의 선택을 할 때의 하우스 엣지: { $edge }
edge-of = { $strategy } 전략의 하우스 엣지: { $edge }
chart-title = 전략: { $strategy }
chart-key = H 히트 · S 스탠드 · P 스플릿 · D 더블 · R 서렌더. 소문자는 앞의 선택을 할 수 없을 때의 선택이에요. Σ는 하드 합계, A+는 소프트 합계, ×2는 페어예요.
chart-csv = CSV를 고쳐서 { COMMAND("simulate") }의 `전략표`에 넣을 수 있어요.
chart-without-csv = 여기서는 디스코드가 봇의 파일을 받지 않아서 전략표를 글로 보여 드려요.
chart-alt = 내 패와 딜러의 공개 카드에 따른 전략표. 첨부한 CSV에 같은 내용이 있어요.
chart-csv-alt = 전략표 CSV
chart-notes = 내 전략표
chart-filled = 빠진 행은 낮은 합이면 히트, 높은 합이면 스탠드로 채웠어요: { $rows }
chart-by-total = 행이 없는 패는 합계의 행을 따라요: { $rows }
chart-bare-double = 더블만 적힌 칸은 더블이 안 될 때 18 미만이면 히트, 18부터는 스탠드로 봤어요.
chart-bare-surrender = 서렌더만 적힌 칸은 서렌더가 안 될 때 17 미만이면 히트, 17부터는 스탠드로 봤어요.
chart-differences = { $count ->
    [0] 이 규칙에서는 basic과 똑같이 플레이해요.
   *[other] basic과 다른 칸이 { $count }개예요. 손해가 큰 순서:
}
chart-difference = { $position }: { $cell } (basic은 { $basic }). 두 장일 때 손해는 베팅액의 { $cost }배
chart-other-differences = 그 밖의 칸: { $cells }
estimate-edge = 하우스 엣지: { $edge } ± { $error } (표준오차)
estimate-exact = 정확한 엣지: { $edge } (한 시간에 { $worth })
money-win = 기본 베팅 { $bet }, 시간당 { $pace }판이면 한 시간에 평균 { $amount }쯤 따요(오차 ±{ $margin }).
money-loss = 기본 베팅 { $bet }, 시간당 { $pace }판이면 한 시간에 평균 { $amount }쯤 잃어요(오차 ±{ $margin }).
money-unsure = 판 수가 적어서 결과의 대부분이 우연이에요. 분명한 답을 얻으려면 { $rounds }판쯤 필요해요.
money-range = 지금은 기본 베팅 { $bet }, 시간당 { $pace }판일 때 한 시간의 평균 손익이 { $low }에서 { $high } 사이라는 것만 알 수 있어요.
money-swing = 한 시간의 결과는 보통 위아래로 { $swing } 정도 출렁여요.
money-bankroll = 자금이 { $bankroll }쯤 있으면 언젠가 모두 잃을 위험이 5%예요.
money-bankroll-range = 언젠가 모두 잃을 위험을 5%로 하려면 { $low } ~ { $high }의 자금이 필요해요. 큰 쪽으로 준비하거나, 판 수를 늘려 범위를 좁혀 보세요.
money-no-bankroll = 지는 게임이라서 자금이 아무리 많아도 언젠가는 바닥나요.
estimate =
    판 수: { $rounds } · 한 판의 표준편차: 베팅액의 { $deviation }배
    승 { $won } · 패 { $lost } · 무승부 { $pushed }
    시드: { $seed }
bankroll = 그래프는 판 수에 따른 자금의 중앙값과, 10명 중 9명이 들어가는 범위예요.
forecast = { $rounds }판 뒤의 중앙값은 { $median }이고, 10명 중 9명은 { $low } ~ { $high } 사이예요.
ruin = 도중에 자금({ $bankroll })을 모두 잃을 확률: { $chance }
ruin-lifetime = 언젠가 모두 잃을 확률: { $chance }
from-to = { $low }에서 { $high } 사이
counting =
    한 판의 수익: { $win } ± { $error } 단위 (표준오차)
    평균 베팅: { $bet } 단위 · 한 판의 표준편차: { $deviation } 단위
counting-ahead = SCORE: { $score } · 표준편차 하나만큼 앞서는 데 필요한 판 수: { $rounds }
counting-flat = 매 판 같은 금액을 걸면:
counting-row = 트루 카운트 { $count }: 전체의 { $share }, 하우스 엣지 { $edge }
counting-bars = 그래프는 판 수에 따른 자금이에요. 그 아래 막대는 트루 카운트별 내 우위(+ / −)와 판의 비율(%)이에요.
shoes-penetration = 슈의 { $percent }%를 쓰고 나서 섞어요.
shoes-tags = 카운트: `{ $tags }`
shoes-tags-from-two = ⚠ `{ $name }`의 값을 2부터 적은 것 같은데, 첫 값은 에이스로 읽었어요. 그 뜻이었다면 이름으로 적어 주세요.
shoes-spread = 스프레드: `{ $spread }` (베팅 { $least } ~ { $most })
shoes-bets-below = 트루 카운트 { $count } 미만에서는 1단위를 걸어요. 그때도 쉬려면 `-50:0`으로 시작해 주세요.
shoes-best-spread = 위험에 비해 가장 많이 버는 스프레드: `{ $spread }` (베팅 { $least } ~ { $most })
shoes-indices = 인덱스 플레이: { $plays }
shoes-idle-indices = 규칙에 없는 선택이거나 전략표가 늘 하는 선택이라서, 다음은 결과를 바꾸지 않아요: { $plays }
terms = 규칙: { $rules } · 전략: { $strategy } · 베팅: { $bet }

## 카드 목록

list-money = 최종 금액: **{ $money }**
list-numbered = { $number }번 목록의 최종 금액: **{ $money }** (카드 { $cards }장, { $rounds }판)
list-name = { $number }번 목록
list-summary =
    읽은 카드 { $cards }장 · { $rounds }판
    승 { $wins } · 블랙잭 { $blackjacks } · 패 { $losses } · 무승부 { $pushes }
    최고 { $high } · 최저 { $low }
list-void = { $round }번째 판은 카드가 모자라 무효예요 ({ $cards }).
list-rivals = 같은 카드로 했을 때
list-without-best = 이 목록에서는 오래 걸려서 `best`는 뺐어요. `전략:best`로 볼 수 있어요.
list-csv = 첨부한 CSV에 모든 판이 있어요.
list-csv-cut = 업로드 한도 때문에 CSV에는 { $all }판 중 처음 { $kept }판만 담았어요.
list-without-csv = 여기서는 디스코드가 봇의 파일을 받지 않아서 모든 판의 CSV는 뺐어요. 봇에게 DM으로 요청하면 받을 수 있어요.
list-csv-alt = 각 판의 기록 CSV
list-alt = 판 수에 따른 금액 그래프. 각 선의 최종 금액은 메시지에 있어요.
note-count = 첫 숫자({ $number })가 카드 수와 같아서 목록의 길이로 읽었어요.
note-not-count = 첫 숫자({ $number })는 목록의 길이가 아니라 카드로 읽었어요.
note-joined = 빈 줄 앞뒤의 카드를 한 목록으로 읽었어요. 나누려면 목록마다 괄호로 묶어 주세요.
note-left-out = 목록이 아닌 부분은 뺐어요: { $words }
note-struck-out = 취소선이 있어서 뺐어요: { $words }
note-eleven = 11은 잭으로 읽었어요. 에이스는 A나 1로 적어 주세요.
explain-round = { $number }번째 판
explain-player = { $position }번째 카드는 { $card }, 플레이어가 받아서 합은 { $total }.
explain-split-hand = { $position }번째 카드는 { $card }, 플레이어의 { $hand }번째 패가 받아서 합은 { $total }.
explain-hole = { $position }번째 카드는 { $card }, 딜러의 숨긴 카드예요.
explain-up = { $position }번째 카드는 { $card }, 딜러의 공개 카드예요. 값은 { $points }.
explain-up-ace = { $position }번째 카드는 { $card }, 딜러의 공개 카드예요.
explain-21 = 21이면 더 받지 않아요.
explain-ace-falls = 11로 세면 21을 넘으므로 에이스는 이제 1이에요.
explain-choice = 합 { $total }에서 플레이어의 선택은 { $choice }: { $rule }
explain-threshold = 딜러의 공개 카드가 { $up }일 때 { $strategy } 전략은 { $total } 미만에서만 히트해요.
explain-never-hits = 딜러의 공개 카드가 { $up }일 때 { $strategy } 전략은 히트하지 않아요.
explain-chart = { $strategy } 전략에서 { $row } 행, { $up } 열의 선택이에요.
explain-no-insurance = { $strategy } 전략은 보험을 들지 않아요.
explain-best = 뒤에 나올 카드로 볼 때 가장 많이 따는 선택이에요.
explain-dealer-draws = 딜러의 합은 { $before }, { $rule }. { $position }번째 카드는 { $card }, 합은 { $total }.
explain-below-17 = 17 미만이라 받아야 해요
explain-soft-17 = 이 규칙에서는 소프트 17에도 받아야 해요
explain-dealer-stands = 딜러의 합은 { $total }, 17 이상이라 멈춰요.
explain-dealer-bust = 딜러가 21을 넘었어요.
explain-settled = 딜러의 합은 { $total }, 승부가 이미 나서 받지 않아요.
explain-result = 결과: { $outcomes }, { $net }. 누적 금액은 { $money }.
explain-void = 판이 끝나기 전에 { $cards }번째 카드에서 목록이 끝나요. 이 판은 무효이고 게임이 끝나요.
explain-cut = 나머지 판은 자리가 없어 뺐어요. `blackjack-bot simulate --explain`으로 모두 볼 수 있어요.
check-passed = 시험한 목록 { $lists }개에서 모두 정답을 냈어요.
check-input = 다음 입력에서 틀렸어요:
check-expected = 정답은 { $money }.
check-printed = 프로그램의 출력은 { $got }.
check-no-number = 프로그램이 숫자를 출력하지 않았어요.
check-crashed = 프로그램이 비정상 종료했어요({ $status }). 위 입력으로 직접 실행하면 오류를 볼 수 있어요.
check-hung = 프로그램이 { $seconds }초가 지나도 끝나지 않았어요.
check-flooded = 프로그램의 출력이 너무 많아서 중단했어요.
check-other-input = 첫 줄은 카드 수예요. 이 줄을 읽지 않는 프로그램이라면 --input bare나 --input array를 써 보세요.
box-title = 카드 목록 시뮬레이션
box-cards = 뽑히는 순서대로 적은 카드
box-bet-title = 다음 판 베팅
box-bet = 베팅액
box-bet-example = 10, 오천, 절반, 25%, 올인

## 돈과 기록

balance = { $player } 님의 잔액: **{ $balance }**
daily =
    { $player } 님, 출석 보상이에요: **{ $amount }** · 잔액: **{ $balance }**
    { $streak }일 연속 출석이고, 오늘 { $place }번째로 왔어요. { $next } 또 오세요.
gave = { $from } 님이 { $to } 님에게 선물했어요: **{ $amount }** (잔액: { $balance })
adjusted = { $player } 님: **{ $amount }** · 잔액: **{ $balance }**
reason = 사유: { $reason }
season-confirm = 서버의 모든 지갑을 시작 잔액(**{ $balance }**)으로 되돌리고 순위를 새로 시작해요. 대회를 뺀 진행 중인 판은 먼저 취소하고, 기록은 남아요. 되돌릴 수 없어요.
season-begun = 시즌 { $season } 시작! 모든 지갑의 시작 잔액: { $balance }
rounds-called-off = 진행 중이던 { $rounds }판은 베팅액을 먼저 돌려드리고 취소했어요.
podium-title = 시즌 { $season } 결과
podium-winnings = 최고 수익: { $leader }
podium-skill = 최고 실력: { $leader }
balances = 첨부한 CSV에 모든 지갑({ $wallets }개)이 있어요. 잔액을 바꾸려면 이런 파일을 { COMMAND("balances") }의 `파일`에 넣으세요. 스프레드시트에서는 `user` 열을 텍스트로 열어야 ID가 반올림되지 않아요.
balances-alt = 모든 지갑의 CSV
balances-without-csv = 여기서는 디스코드가 봇의 파일을 받지 않아서 지갑 목록 CSV를 보낼 수 없어요. 잔액은 { COMMAND("leaderboard") }에서 보거나, 봇 운영자에게 내보내기를 부탁해 주세요.
balances-confirm =
    { $rows }행 · 새 지갑 { $new }개 · 바뀌는 지갑 { $changed }개
    합계: { $before } → **{ $after }**. 다른 지갑은 그대로예요. 이 사람들이 진행 중인 판은 취소돼요.
    30분 안에 확인을 눌러야 적용돼요. 많이 바뀌는 순서예요.
balances-set = 지갑 { $rows }개의 잔액을 적용했어요.
balances-columns = 잔액으로 쓴 열: { $columns }
balances-columns-left-out = 쓰지 않은 열: { $columns }
balances-column = { $number }번째 열
balances-menu = 더할 열
balances-choose = 어느 열이 잔액인지 알 수 없어요. 아래에서 하나 이상 고르면 모두 더해요.
balances-other-servers = 다른 서버의 { $rows }행은 뺐어요.
balances-rounded = 소수는 첫째 자리까지 반올림했어요: { $rows }행
balances-dwarf-bets = ⚠️ 최대 베팅({ $max })에 비해 잔액이 너무 커서 게임으로는 거의 바뀌지 않아요. { COMMAND("settings") }에서 최대 베팅을 올리거나 파일의 금액을 줄여 주세요.
frozen = { $player } 님을 동결했어요. 베팅, 선물, 출석을 할 수 없고 순위에서도 빠져요. 진행 중인 판은 끝까지 할 수 있어요. `동결:False`로 풀 수 있어요.
unfrozen = { $player } 님은 동결 상태가 아니에요.
break-confirm = { $until }까지 여기에서 베팅할 수 없게 돼요. 나도 관리자도 **미리 풀 수 없어요.**
on-break = 여기에서는 베팅을 쉬는 중이에요. 끝나는 때: { $until }
log-title = 선물과 관리 기록
log-none = 아직 기록이 없어요.
log-gift = 선물 { $amount } → { $target }
log-adjust = 조정 { $amount } → { $target } { $reason }
log-freeze = 동결 → { $target } { $reason }
log-unfreeze = 동결 해제 → { $target } { $reason }
log-settings = 설정 변경: { $changes }
log-season = 시즌 { $season } 종료
log-balances = 파일로 잔액 적용, { $rows }행
log-contest = 대회 개최, 상금 { $prize }
log-prize = 대회 상금 { $prize } 획득
settings-title = 설정
settings-saved = 설정을 저장했어요
settings =
    규칙: { $rules }
    베팅 한도: { $min } ~ { $max }
    시작 잔액: { $start }
    빚: { $debt ->
        [yes] 허용
       *[no] 금지
    }
    출석 보상: { $daily }
    연속 출석 보너스: { $bonus }
    선물 한도: { $gifts }
    화폐 이름: { $currency }
    언어: { $language }
    시간대: { $timezone }
    시즌: { $season }
settings-any-rules = 각자 선택, 기본은 { $usual }
settings-no-limit = 없음
settings-gifts-off = 선물 금지
economy-classic = 클래식: 0에서 시작, 빚 허용
economy-community = 커뮤니티: 시작 잔액과 연속 출석 보상, 빚 금지
economy-offer = 관리자님에게만 보이는 안내예요. 지금은 잔액 0에서 시작해 빚으로 베팅하고, 기본 규칙에는 히트와 스탠드만 있어요. 커뮤니티 경제에서는 새 플레이어가 잔액 1,000으로 시작하고, 출석 보상이 커지고, 빚 없이 더블과 스플릿까지 즐길 수 있어요. { COMMAND("settings") }에서 언제든 바꿀 수 있어요.
settings-off = 없음
settings-debt-off = 이제 빚을 질 수 없어요. 관리자님을 포함해 이미 게임을 한 사람은 빚까지 예전 잔액 그대로예요. 모두에게 시작 잔액을 주려면 { COMMAND("season") }을 쓰세요.
language-auto = 각자의 언어
language-en = English
language-ko = 한국어
stats-title = 통계
stats-none = { $player } 님은 아직 여기서 끝낸 판이 없어요. { COMMAND("blackjack") }으로 시작해 보세요.
stats-net = { $player } · 순수익: **{ $net }**
stats-record-title = 전적
stats-record =
    { $hands }판 · 승 { $wins } ({ $share }) · 패 { $losses } · 무승부 { $pushes } · 블랙잭 { $blackjacks }
    현재 { $streak }{ $run ->
        [losses] 연패
       *[wins] 연승
    } · 최다 연승: { $best } · 최다 연패: { $worst }
stats-contests = 대회 우승: { $won }회
stats-causes-title = 실력과 운
stats-causes =
    최선의 선택: { $accuracy } ({ $decisions }번 중 { $best }번)
    하우스 엣지: { $house }
    실수: { $mistakes }
    운: { $luck }
stats-alt = 판 수에 따른 순수익 그래프
stats-mistakes-title = 손해가 큰 실수
stats-mistake = { $position }: 최선은 **{ $best }**. { $times }번 놓쳐서 베팅액의 { $cost }배를 잃었어요.
history-title = 기록
history-head = { $player } 님의 기록이에요. 최근 것부터이고, 줄 끝의 숫자는 그때의 잔액이에요.
history-none = { $player } 님은 아직 여기에 기록이 없어요.
entry-start = 시작 잔액
entry-stake = 게임 #{ $id } 베팅
entry-payout = 게임 #{ $id }
entry-refund = 게임 #{ $id } 취소, 베팅액 반환
entry-correction = 게임 #{ $id }의 미지급분
entry-daily = 출석 보상
entry-gift = 받은 선물 (보낸 사람: { $other })
entry-given = 보낸 선물 (받은 사람: { $other })
entry-adjust = 잔액 조정 (처리: { $other })
entry-season = 새 시즌
entry-prize = 대회 상금
entry-file = 파일로 잔액 적용 (처리: { $other })
by-balance = 잔액
by-winnings = 수익
by-skill = 실력
period-today = 오늘
period-week = 이번 주
period-season = 시즌
skill = 선택당 베팅액의 { $cost }배
standings-title = { $by } 순위 · 시즌 { $season }
standings-today = 오늘의 수익 순위
standings-week = 이번 주 수익 순위
standings-challenge = 오늘의 도전 순위
standings-challenge-order = 실수가 작은 순서이고, 같으면 빠른 순서예요.
standings-final = 최종 순위예요.
standings-none = 아직 순위에 오른 사람이 없어요.
standings-own = { $player } 님의 순위: **{ $rank }위** · { $score }
standings-unranked = { $player } 님은 아직 순위에 없어요.
standings-balance = 잔액이 많은 순서예요.
standings-winnings = 게임에서 딴 금액만 세요.
standings-skill = 실수로 잃은 금액이 적은 순서예요. 힌트 없이 { $least }번 선택하면 순위에 올라요.

## 공정성과 개인정보

fairness-title = 공정성 검증
fairness =
    앞으로 혼자 하는 판의 비밀값은 이미 정해져 있어요. 각 비밀값은 그다음 비밀값의 SHA-256이고, 아래 봉인 해시는 첫 비밀값의 SHA-256이에요.
    봉인 해시를 **먼저** 적어 둔 다음 { COMMAND("verify") }의 `시드`로 나만의 문구를 정하세요. 그 뒤로는 봇이 카드에 손댈 수 없어요. 판이 끝나면 { COMMAND("verify") }에 게임 번호를 넣어 비밀값을 볼 수 있어요.
    문구가 없거나 테이블에서는 첫 선택 전에 카드가 정해져 있었다는 것만 확인할 수 있어요. 그러려면 판이 진행 중일 때 { COMMAND("verify") }을 쓰세요.
fairness-next = 앞으로 혼자 하는 판
fairness-commitment =
    봉인 해시: `{ $commitment }`
    이 해시로 확인할 수 있는 판: { $hands }판
fairness-next-seed = 다음 판의 시드: { $seed }
fairness-after-the-hand = 봉인 해시를 보여 드리면 진행 중인 판이 드러나요. 판이 끝난 뒤에 다시 확인해 주세요.
fairness-seed = 내 시드 문구: { $text }
fairness-no-seed = 시드 문구를 아직 정하지 않았어요.
fairness-renewed = 비밀값을 다 썼거나 봇이 복원되었거나 한동안 멈춰 있어서 비밀값을 새로 정했어요. 이 봉인 해시를 적어 둔 뒤 시드 문구를 새로 정해 주세요.
proof-title = 게임 #{ $id }
proof-open =
    아직 진행 중인 판이에요. 아래 두 값으로 카드가 정해져 있으니, 적어 두었다가 판이 끝난 뒤의 증명과 비교해 보세요.
    봉인 해시: `{ $commitment }`
    시드: { $seed }
proof =
    비밀값: `{ $secret }`
    시드: { $seed }
    봉인 해시: `{ $commitment }`
    규칙: { $rules }
    카드: { $cards }

    확인 방법: 비밀값 문자열의 SHA-256이 봉인 해시와 같아야 해요. 0부터 { $size }까지의 n을 `비밀값:시드:n`의 SHA-256 순으로 정렬하세요. n번 카드의 숫자는 `n % 13 + 1`, 무늬는 `n / 13 % 4`(`♠ ♥ ♦ ♣`)예요. `blackjack-bot verify`로도 확인할 수 있어요.
proof-order = 처음 두 장 뒤의 카드는 자리들이 선택한 순서대로 나갔어요: { $seats }
proof-shoes = 이 판은 슈를 다 써서 n이 다음 슈로 이어져요. `--shoes { $shoes }`를 붙이면 모두 볼 수 있어요.
forget-confirm =
    내 이름, 지갑, 게임, 기록을 **모든** 서버와 DM에서 삭제해요. 진행 중인 판은 먼저 스탠드해요. 되돌릴 수 없어요.
    함께한 판과 선물은 익명으로 남고, 함께한 판의 시드에는 내가 정한 문구도 남아요. 삭제로 빚이 사라지거나 순위가 오르지 않도록 잔액, 손실, 실수 합계, 마지막 출석 시각은 ID 대신 솔트를 넣은 해시에 연결해 30일 동안 보관해요. 동결과 휴식도 끝날 때까지 같은 방법으로 보관해요.
forgotten = 내 정보를 삭제했어요.

## 도움말

help-title = 블랙잭 하는 법
help-game =
    { COMMAND("blackjack") }으로 시작해요. 21을 넘지 않으면서 딜러보다 21에 가까우면 이겨요.
    J, Q, K는 10이에요. 에이스는 11이고, 그러면 21을 넘을 때는 1이에요.
    카드를 한 장 더 받으려면 **히트**를 눌러요. 21을 넘으면 버스트가 되어 베팅을 잃어요.
    그만 받으려면 **스탠드**를 눌러요. 그러면 딜러가 17 이상이 될 때까지 받고, 합이 높은 쪽이 이겨요.
    처음 두 장이 21이면 가장 좋은 패인 블랙잭이에요.
help-menu = 더 알아보기
help-contact = 문제 신고와 개인정보 처리방침: { $link }
help-moves-title = 선택과 규칙
help-hit-and-stand = 버튼을 누르거나 { COMMAND("hit") }, { COMMAND("stand") }를 입력해요.
help-double = { COMMAND("double") }: 베팅을 두 배로 올리고 딱 한 장만 더 받아요.
help-split = { COMMAND("split") }: 페어를 두 패로 나누고, 패마다 베팅해요.
help-surrender = { COMMAND("surrender") }: 패를 포기하고 베팅의 절반을 돌려받아요.
help-insure = { COMMAND("insurance") }: 딜러의 공개 카드가 에이스일 때, 블랙잭이라는 데에 따로 걸어요.
help-more-moves = 더블, 스플릿, 서렌더, 보험도 하려면 { COMMAND("blackjack") }에서 `규칙`을 `casino`로 해 보세요.
help-tables-title = 친구와 함께하기
help-tables = { COMMAND("table") }을 열면 친구들이 참가를 눌러 일곱 명까지 앉을 수 있어요. 모두 동시에 딜러와 겨루고, 제한 시간은 { $turn }초예요. 판이 끝나면 한 판 더를 눌러 이어 가요.
help-contests = { COMMAND("contest") }는 우승자를 가리는 테이블이에요. 모두 같은 대회용 칩으로 시작해서, 돈이 없어도 할 수 있어요.
help-money-title = 돈
help-money =
    베팅 한도: { $min } ~ { $max }. `10`, `1천`, `절반`, `25%`, `올인`처럼 적어요. { $debt ->
        [yes] 잔액이 마이너스가 되어도 괜찮아요.
       *[no] 가진 만큼만 걸 수 있어요.
    } 실제 가치는 없는 게임 머니예요.
    { COMMAND("balance") }, { COMMAND("stats") }, { COMMAND("history") }에서 내 기록을 봐요. 잠시 쉬고 싶다면: { COMMAND("break") }
help-daily = { COMMAND("daily") }: 하루에 한 번 칩을 받아요.
help-give = { COMMAND("give") }: 다른 사람에게 칩을 줘요.
help-leaderboard = { COMMAND("leaderboard") }: 이 서버의 순위를 봐요.
help-learn-title = 배우고 확인하기
help-learn =
    힌트와 복기가 최선의 선택을 알려 주고, { COMMAND("odds") }에 정확한 수치가 있어요. { COMMAND("drill") }과 { COMMAND("challenge") }으로 연습해요.
    { COMMAND("simulate") }은 카드 목록이나 섞은 슈로 전략을 시험해요.
    { COMMAND("verify") }은 셔플이 공정했음을 증명하고, { COMMAND("forget") }는 내 정보를 지워요.
help-managers-title = 관리자용
help-managers =
    { COMMAND("settings") } `경제:커뮤니티`로 시작 잔액, 연속 출석 보상, 빚 금지를 한 번에 설정해요.
    { COMMAND("balances") } · { COMMAND("adjust") } · { COMMAND("freeze") } · { COMMAND("log") } · { COMMAND("season") }

## 거절

not-a-bet = 베팅액을 읽을 수 없어요: { $text }. `{ $example }`처럼 정수로 적어 주세요. 게임에서는 `절반`, `25%`, `올인`, `최대`도 돼요.
bet-out-of-range = 베팅 한도는 { $min } ~ { $max } 사이예요. `{ $example }`처럼 적어 보세요.
share-too-small = 지금 잔액({ $balance })으로는 최소 베팅({ $min })에 못 미쳐요. `베팅:{ $example }`처럼 적어 보세요.
short = 잔액이 모자라요. 필요: { $need }, 잔액: { $balance }. { $more }
more-daily = { COMMAND("daily") } 보상을 받아 보세요.
more-not-needed = 더 적은 금액으로 해 보세요.
more-later = 다음 { COMMAND("daily") } 보상은 { $next } 받을 수 있어요. 그때까지 { COMMAND("contest") }, { COMMAND("drill") }, { COMMAND("challenge") }은 돈 없이도 할 수 있어요.
more-manager = 관리자가 { COMMAND("adjust") }으로 채워 줄 수 있어요. { COMMAND("contest") }, { COMMAND("drill") }, { COMMAND("challenge") }은 돈 없이도 할 수 있어요.
overdrawn = 빚이 금지된 서버라서 잔액({ $balance })보다 많이 뺄 수 없어요. 더 적은 금액을 적어 주세요.
wallet-full = 지갑 한도인 10조를 넘게 돼요. 관리자가 { COMMAND("adjust") }이나 { COMMAND("season") }으로 정리할 수 있어요.
rules-fixed = 이 서버에서는 `{ $rules }` 규칙만 써요. `규칙`을 비우고 다시 해 보세요.
rules-beat-the-house = `{ $rules }` 규칙은 플레이어에게 유리해서 이 서버에서는 관리자만 고를 수 있어요. { COMMAND("blackjack") } `규칙:casino`로 해 보세요.
illegal-move = 지금은 할 수 없는 선택이에요: { $choice }. 가능한 선택: { $legal }
no-hand = 진행 중인 판이 없어요. { COMMAND("blackjack") }으로 시작해 보세요.
not-yours = 다른 사람의 버튼이에요. { COMMAND("blackjack") }으로 내 판을 시작해 보세요.
not-dealt-in = 이번 판에는 내 패가 없어요. 다음에 함께해 주세요.
nothing-to-decide = 지금은 선택할 것이 없어요. 선택할 때가 되면 내 패에 ▶ 표시가 붙어요.
not-in-rules = 이 규칙에는 없는 선택이에요: { $choice }. { $free ->
    [yes] 다음 판을 { COMMAND("blackjack") } `규칙:casino`로 시작하면 모든 선택을 할 수 있어요.
   *[no] 관리자가 { COMMAND("settings") } `규칙:casino`로 바꿀 수 있어요.
}
not-dealt-yet = 아직 카드를 돌리지 않았어요. 테이블에서 베팅하고 기다려 주세요.
in-round = 이미 참여 중인 판이 있어요. { COMMAND("blackjack") }으로 확인하고 먼저 끝내 주세요.
in-contest = { $channel }에서 대회에 참가 중이에요. 먼저 끝내거나 대회에서 나가 주세요.
bet-out-of-stack = { $min }칩부터 가진 대회용 칩({ $max }칩)까지 걸 수 있어요.
finish-first = 아직 진행 중인 판이 있어서 새로 걸지 않았어요. 이 판을 끝낸 뒤에 베팅과 규칙을 정해 주세요.
leave-first = 이 테이블에 앉아 계셔서 테이블을 아래로 가져왔어요. 금액은 베팅…으로 바꿀 수 있고, 다른 게임을 하려면 먼저 테이블에서 나가 주세요.
already-repeated = 이미 사용한 버튼이에요. { COMMAND("blackjack") }이나 { COMMAND("table") }로 계속하세요.
table-started = 그 판은 이미 시작했어요. 자리는 그대로이니, 다음 판에 한 판 더를 눌러 주세요.
table-full = 자리가 다 찼어요. { COMMAND("table") }로 새로 열어 보세요.
not-seated = 여기에 참가하고 있지 않아서 나갈 자리가 없어요.
join-first = 이 테이블에 자리가 없어요. 참가를 누르면 베팅은 { $bet }이고, 다른 금액은 베팅…에서 정할 수 있어요.
not-host = 방장만 시작할 수 있어요. 시간이 되면 자동으로 시작해요.
contest-begun = 이미 시작한 대회라서 새로 참가할 수 없어요. 재대결을 기다리거나 { COMMAND("contest") }로 새로 열어 주세요.
out-of-contest = 대회용 칩이 { $min }개보다 적어서 탈락했어요. 재대결에서 다시 만나요.
prize-for-managers = 상금은 관리자만 걸 수 있어요. `상금`을 빼고 다시 열어 주세요.
bet-too-late = 이미 카드를 돌려서 이 베팅은 받지 못했어요. 다음 판에 다시 걸어 주세요.
stack-too-small = 대회용 칩이 { $need }개 더 필요한데 { $stack }개만 남았어요. 다른 선택을 해 주세요.
no-such-hand = 그런 게임이 없어요. 취소된 판이라면 베팅액은 돌려드렸어요. { COMMAND("history") }에서 번호를 찾거나 { COMMAND("blackjack") }으로 새 판을 시작하세요.
was-called-off = 그 판(#{ $id })은 취소되었고 베팅액은 돌려드렸어요. { COMMAND("history") }에서 확인하고 { COMMAND("blackjack") }으로 새 판을 시작하세요.
no-advice = 두 번째 슈의 카드가 섞인 패라서 확률을 계산할 수 없어요. 힌트 없이 진행해 주세요.
still-open = 아직 진행 중인 판이에요. 끝난 뒤에 다시 해 보세요.
practice-over = 지난 문제예요. { COMMAND("drill") }이나 { COMMAND("challenge") }으로 다시 시작해 주세요.
challenge-tried = 오늘의 도전은 이미 했어요. 내일 새 문제가 나와요.
server-only = 서버에서만 쓸 수 있어요. 서버 채널에서 해 보세요.
managers-only = 서버 관리 권한이 필요해요. 서버 관리자에게 부탁해 보세요.
daily-off = 이 서버에는 출석 보상이 없어요. 관리자가 { COMMAND("settings") }에서 켤 수 있어요.
daily-claimed = 오늘은 이미 받았어요. 다음 보상: { $next }
gifts-need-no-debt = 빚으로 베팅할 수 있는 서버에서는 선물을 할 수 없어요. 관리자가 { COMMAND("settings") }에서 `빚`을 끌 수 있어요.
gift-to-self = 나에게는 선물할 수 없어요. 다른 사람을 골라 주세요.
gifts-off = 이 서버에서는 선물이 꺼져 있어요. 관리자가 { COMMAND("settings") }의 `선물한도`로 켤 수 있어요.
over-gift-limit = 한 사람이 하루에 받을 수 있는 선물: { $limit }. 오늘 더 받을 수 있는 금액: { $left }
you-are-frozen = 이 서버에서 지갑이 동결되었어요. 서버 관리자에게 문의해 주세요.
receiver-frozen = 그 플레이어는 지금 선물을 받을 수 없어요. 다른 사람을 골라 주세요.
no-such-season = 그런 시즌은 없어요. 1 ~ { $current } 사이에서 골라 주세요.
too-many-wallets = 목록이 디스코드 업로드 한도를 넘어요. 봇 운영자에게 내보내기를 부탁해 주세요.
file-used = 이미 적용했거나, 시간이 지났거나, 지금 설정에 맞지 않는 파일이에요. { COMMAND("balances") }에 다시 넣어 주세요.
file-no-rows = 잔액을 찾지 못했어요. 사용자 ID나 멘션과 잔액이 든 CSV, JSON, `.xlsx` 파일을 보내 주세요.
file-columns = ID가 든 열이 여러 개예요. 사용자 열에는 `user`, 서버 열에는 `server`라는 제목을 붙여 주세요.
file-other-servers = 모든 행이 다른 서버의 것이에요. 그래도 가져오려면 파일에서 서버 ID를 지워 주세요.
file-no-amounts = ID는 있지만 금액이 든 열이 없어요. 잔액을 `1000`처럼 숫자로만 적어 주세요.
file-too-many = 한도인 { $most }행을 넘었어요. 나눠서 보내 주세요.
file-not-an-id = { $row }행: 사용자 ID나 멘션이 아니에요: { $text }. 고치거나 그 행을 지워 주세요.
file-rounded-id = { $row }행: 스프레드시트가 ID를 반올림했어요: { $text }. 열 서식을 텍스트로 바꾸고 원본에서 ID를 다시 가져와 주세요. 맞는 ID라면 멘션으로 적어 주세요.
file-repeated-id = { $row }행과 { $first }행이 같은 사람이에요. 하나를 지워 주세요.
file-not-a-balance = { $row }행: 잔액을 읽을 수 없어요: { $text }. `1000`, `1,000`, `7.5`처럼 1조 이하로 적어 주세요.
file-extra-cells = { $row }행의 칸이 첫 행보다 많아요. 잔액에 쉼표가 있다면 따옴표로 감싸 주세요.
file-split-balance = { $row }행의 잔액과 다음 칸이 1,500처럼 한 숫자일 수도 있어요. 한 숫자라면 쉼표를 빼고, 아니라면 다음 열을 지워 주세요.
file-debt = { $row }행이 0보다 작은데 이 서버는 빚이 금지되어 있어요. 고치거나 빚을 허용해 주세요.
is-bot = 봇에게는 지갑이 없어요. 사람을 골라 주세요.
bad-amount = `{ $option }` 값은 { $min } ~ { $max } 사이의 정수여야 해요.
zero-amount = 0으로는 바뀌는 것이 없어요. 더하려면 양수를, 빼려면 음수를 적어 주세요.
not-an-amount = { $text }: 금액이 아니에요. `500`, `2천`처럼 정수로 적어 주세요.
bad-text = `{ $option }` 값은 1~{ $most }자의 한 줄이어야 해요.
backtick-in-seed = 시드에는 백틱을 넣을 수 없어요. 다른 문구를 적어 주세요.
limits-crossed = 최소 베팅({ $min })이 최대 베팅({ $max })보다 커져요. 둘을 함께 바꿔 주세요.
unknown-timezone = 모르는 시간대예요: { $text }. `Asia/Seoul`이나 `UTC`처럼 목록에서 골라 주세요.
season-over = 그 시즌은 이미 끝났어요. 또 새로 시작하려면 { COMMAND("season") }을 다시 쓰세요.
starting-balance-changed = 확인하는 사이에 시작 잔액이 바뀌었어요. { COMMAND("season") }을 다시 써 주세요.
forget-at-table = 이 서버나 다른 곳에서 테이블에 앉아 있거나 새 판을 시작했어요. 테이블에서 나가거나 닫힐 때까지 몇 분 기다린 뒤 { COMMAND("forget") }를 다시 써 주세요.
rules-unknown = 모르는 규칙이에요: { $word }. 기본 규칙({ $presets })을 먼저 쓰고, 뒤에 `항목=값`을 붙여 주세요. 항목: { $keys }
rules-bad-value = `{ $key }`에 쓸 수 없는 값이에요: { $value }. 가능한 값: { $allowed }
rules-conflict = 앞의 내용과 어긋나요: `{ $name }`. 기본 규칙은 하나만, 각 항목은 한 번만 적어 주세요.
rules-no-effect = `{ $key }=yes`는 { $key ->
    [das] 더블과 스플릿
    [rsa] `hands=3` 이상
    [insurance] `peek=yes`나 `peek=european`
   *[other] `peek=yes`
} 없이는 효과가 없어요. 모든 선택이 있는 `casino`에서 시작하거나 이 항목을 빼 주세요.
list-no-cards = 카드를 찾지 못했어요. `12 7 11 6 2 12`나 `Q 7 J 6 2 Q`처럼 뽑히는 순서대로 적어 주세요.
list-not-a-card = { $position }번째 카드를 읽을 수 없어요: { $word }. 1~13, A, J, Q, K나 카드 이름으로 적어 주세요. 목록에 속한 말이 아니라면 목록을 괄호로 묶어 주세요.
list-missing = { $position }번째 카드가 비어 있어요. 빈칸을 채우거나 남는 구분 기호를 지워 주세요.
list-wrong-count = 카드가 { $says }장이라고 적혀 있는데 실제로는 { $has }장이에요. 첫 숫자를 고치거나 지워 주세요.
list-card-or-count = { $position }번째 숫자가 카드인지 다음 줄의 길이인지 알 수 없어요. 길이는 빼고 목록마다 괄호로 묶어 주세요.
list-columns = 열이 여러 개라서 어느 것이 카드인지 알 수 없어요. 한 열의 이름만 card, cards, rank, 카드 중 하나로 해 주세요.
list-unclosed = 닫히지 않은 괄호가 있어서 목록이 잘렸을 수 있어요. 전체를 보내거나 파일로 첨부해 주세요.
list-unopened = 여는 괄호가 없어서 목록이 잘렸을 수 있어요. 전체를 보내거나 파일로 첨부해 주세요.
list-too-many = 목록은 한 번에 { $most }개까지예요. 나눠서 보내 주세요.
list-may-be-suits = 숫자가 하나 걸러 1~4라서 무늬일 수 있어요. 무늬를 빼거나, 모두 카드라면 목록을 괄호로 감싸 주세요.
list-scattered = 카드 사이에 다른 말이 섞여 있어요. `[12 7 11 6]`처럼 목록 전체를 괄호로 묶거나, 카드 열이 있는 표로 보내 주세요.
table-bad-json = JSON의 { $line }번째 줄이 잘못되어 있어요. 파일이 중간에 잘렸을 수도 있어요.
table-bad-workbook = 압축 파일이지만 읽을 수 있는 `.xlsx` 통합 문서가 아니에요. 암호 없는 `.xlsx`나 CSV로 저장해 주세요.
table-not-text = 파일을 읽을 수 없어요. UTF-8 텍스트나 CSV, 또는 `.xlsx` 통합 문서로 저장해서 다시 보내 주세요.
table-too-large = 파일을 풀면 너무 커져요. 필요한 행과 열만 CSV로 저장해 주세요.
table-too-wide = 한 행의 열이 한도인 { $most }개를 넘어요. 필요한 열만 남겨 주세요.
strategy-unknown = 모르는 전략이에요: { $word }. simple, dealer, never-bust, basic, 전략표 파일, 또는 `A,7-10:17 2-3:12 4-6:stand` 같은 기준값을 써 주세요.
strategy-only-for-lists = `best`는 카드 순서를 알아야 해서 카드 목록에서만 쓸 수 있어요. 여기서는 `basic`을 써 주세요.
strategy-bad-up-card = 공개 카드로 읽을 수 없어요: { $word }. A, 2~10이나 `7-10` 같은 범위로 적어 주세요.
strategy-bad-total = 스탠드할 합계로 읽을 수 없어요: { $word }. 2~21이나 `stand`로 적어 주세요.
strategy-missing = 기준값에서 빠진 공개 카드: { $ups }. 모든 공개 카드를 한 번씩 적어 주세요.
strategy-repeated = 기준값에 두 번 나온 공개 카드: { $up }. 모든 공개 카드를 한 번씩 적어 주세요.
chart-no-header = 전략표에 딜러 카드 머리글이 없어서 행과 열을 알 수 없어요. `odds`가 주는 CSV처럼 위에는 2~A를, 각 행 앞에는 패를 적어 주세요.
chart-missing-column = 전략표에 { $column } 열이 없어요. 추가해 주세요.
chart-unknown-row = 전략표에 모르는 행이 있어요: { $row }. 행 이름은 `16`, `soft 18`, `A7`, `88`처럼 적고, 딜러 카드마다 선택을 하나씩 적어 주세요.
chart-contradiction = 전략표의 { $row } 행 { $column } 열이 서로 다르게 두 번 나와요. 하나만 남겨 주세요. J, Q, K는 10과 같아야 해요.
chart-missing-row = 전략표에 { $row } 행이 없어요. 추가해 주세요.
chart-missing-cell = 전략표의 { $row } 행, { $column } 열이 비어 있어요. 채워 주세요.
chart-unknown-cell = 전략표의 { $row } 행, { $column } 열을 읽을 수 없어요: { $code }. H, S, Dh, Ds, Rh, Rs를 쓰고, pair 행에는 P와 Rp도 쓸 수 있어요.
hand-too-few = 패는 `10 6`처럼 두 장 이상이어야 해요.
hand-bust = 21을 넘어서 이미 진 패예요. 21 이하의 패를 적어 주세요.
too-few-left = 남은 카드가 너무 적어서 한 판을 끝내지 못할 수 있어요. 덜 빼거나 덱 수를 늘려 주세요.
hand-not-in-shoe = 이 슈에는 그만큼의 카드가 없어요. 값이 { $rank }인 카드는 { $most }장뿐이에요. 카드를 줄이거나 덱 수를 늘려 보세요.
count-bad-tags = 카운트를 읽을 수 없어요: { $text }. `hi-lo`, `hi-opt-1`, `hi-opt-2`, `zen`, `omega-2`, `halves` 중에서 고르거나, `-1 1 1 1 1 1 0 0 0 -1`처럼 에이스부터 10까지의 값 열 개를 -10 ~ 10 사이의 0.5 단위로 적어 주세요.
count-unbalanced = 언밸런스드 카운트예요: `{ $tags }`. 한 덱의 합이 0이어야 하는데 { $sum }만큼 어긋나서, 카드를 쓸수록 트루 카운트가 한쪽으로 쏠려요. `hi-lo` 같은 밸런스드 카운트를 써 주세요. 값을 직접 적을 때는 에이스가 맨 앞이에요.
count-bad-step = 베팅 단계를 읽을 수 없어요: { $text }. `2:2 3:4 4:8`처럼 트루 카운트(50까지)와 단위 수(1,000까지)를 적거나, `1-8`처럼 최소와 최대 단위만 적어 주세요.
count-repeated = 트루 카운트 { $count }의 베팅이 두 번 나와요. 하나를 지워 주세요.
count-bad-play = 인덱스 플레이를 읽을 수 없어요: { $text }. 선택, 패, 딜러 카드, 카운트가 차례로 필요해요. `i18`이라고 적거나, `보험 3 이상, 스탠드 16 대 10 0 이상, 히트 12 대 4 0 미만`처럼 적어 주세요.
count-hit-at = 히트는 인덱스 이상이 아니라 미만일 때 해요. 이렇게 적어 주세요: { $play }
count-many-plays = 인덱스 플레이는 { $most }개까지 적을 수 있어요. 드문 것부터 빼 주세요.
count-i18-needs-hi-lo = `i18`의 인덱스는 `hi-lo`에만 맞아요. 다른 카운트에는 `보험 5 이상, 스탠드 16 대 10 0 이상`처럼 직접 적어 주세요.
count-needs-penetration = 매 판 새로 섞으면 셀 카드가 없어요. `페네트레이션`을 75처럼 정해 주세요.
one-up-card = `딜러`에는 `10`이나 `A`처럼 공개 카드 한 장만 적어 주세요.
too-large = 한도인 { $limit } MiB를 넘었어요. 더 작게 나눠서 보내 주세요.
either = `{ $first }`, `{ $second }` 중 하나만 적어 주세요.
needs = `{ $first }` 옵션에는 `{ $second }` 옵션도 필요해요.
download-failed = 파일을 내려받지 못했어요. 다시 첨부해 주세요.
no-text-in-message = 그 메시지에는 봇이 볼 수 있는 글이 없어요. 카드를 복사해서 { COMMAND("simulate") }에 넣어 주세요.
one-job = 앞의 명령이 아직 돌고 있어요. 결과가 나온 뒤에 다시 해 보세요.
too-long = 여기서 한 명령에 쓸 수 있는 { $seconds }초보다 오래 걸려요. 더 작게 줄여 보거나, 시간 제한이 없는 명령줄에서 `blackjack-bot simulate`로 실행해 주세요.
stopping = 봇이 멈추는 중이라 취소했어요. 봇이 돌아오면 다시 요청해 주세요.
busy = 지금 요청이 몰려 있어요. 바뀐 것은 없으니 잠시 뒤에 다시 해 보세요.
unreadable = 죄송해요, 요청을 읽지 못했어요. 다시 해 보거나 { COMMAND("help") }을 봐 주세요.
fault = 죄송해요, 봇에 문제가 생겼어요. 바뀐 것은 없으니 잠시 뒤에 다시 해 보세요.
fault-unknown = 죄송해요, 봇에 문제가 생겨서 처리되었는지 알 수 없어요. 다시 하기 전에 { COMMAND("history") }이나 { COMMAND("balance") }을 확인해 주세요. 진행 중인 판은 { COMMAND("blackjack") }으로 볼 수 있어요.
damaged = 죄송해요, 필요한 기록이 손상되었어요. 바뀐 것은 없어요. 봇 운영자에게 로그를 확인해 달라고 해 주세요.
called-off = 죄송해요, 게임 #{ $id }의 기록이 손상되어 판을 취소하고 베팅액을 모두 돌려드렸어요. { COMMAND("blackjack") }이나 { COMMAND("table") }로 다시 시작하세요.
called-off-for-reset = 관리자가 잔액을 새로 정해서 이 판(#{ $id })을 취소했어요. 베팅액은 먼저 돌려드렸어요. { COMMAND("blackjack") }이나 { COMMAND("table") }로 다시 시작하세요.

## 터미널

type-cards = 카드를 입력하거나 붙여 넣은 뒤 Ctrl-D를 누르세요.
play-welcome = 블랙잭 · { $rules } · 베팅: { $bet }
play-draw = 카드를 더 받을까요? [y/h] 히트, [n/s] 스탠드{ $more }, [?] 힌트:
play-double = [d] 더블
play-split = [p] 스플릿
play-surrender = [r] 서렌더
play-insure = 보험을 들까요? [y] 예, [n] 아니요, [?] 힌트:
first-run = 환영해요! 봇의 비밀번호 역할을 하는 디스코드 토큰이 필요해요. 처음 한 번만 하면 돼요.
first-run-reset = .env에 있는 토큰을 디스코드가 받지 않아요. 토큰이 초기화된 것 같아요.
first-run-read-only = 이 폴더에는 파일을 저장할 수 없어요. 사용자 폴더 안에 새 폴더를 만들고 거기서 실행해 주세요.
first-run-steps =
    1. 브라우저에서 https://discord.com/developers/applications 페이지를 여세요.
    2. New Application을 누르고 이름을 정하세요. 이미 만든 것이 있으면 그것을 여세요.
    3. 왼쪽의 Bot을 누르고, Reset Token과 Copy를 차례로 누르세요.
first-run-prompt = 토큰을 붙여 넣고 Enter를 누르세요(화면에는 보이지 않아요):
first-run-empty = 붙여 넣은 내용이 없어요. 이 창에서 마우스 오른쪽 버튼이나 Ctrl+Shift+V를 눌러 보세요. 끝내려면 Ctrl+C를 누르세요.
first-run-checking = 받았어요. 디스코드에 확인하는 중이에요…
first-run-rejected = 디스코드가 받지 않는 토큰이에요. Client Secret이나 Public Key가 아니라 Bot 메뉴의 토큰을 복사해서 한 번만 붙여 넣어 주세요.
first-run-unchecked = 토큰을 확인하지 못했어요. 인터넷 연결을 살펴보고 다시 해 주세요({ $why }).
first-run-saved = 토큰을 확인하고 저장했어요: { $file }. 이 파일은 다른 사람에게 주지 마세요.
welcome-operator =
    봇이 연결됐어요. 이 링크를 열어 서버에 초대하세요:
    { $link }
    그다음 채널에서 /블랙잭을 입력하세요. 이 프로그램이 켜져 있는 동안 게임할 수 있고, Ctrl+C를 누르면 멈춰요.
    게임 머니가 저장되는 곳: { $database }
press-enter = Enter를 누르면 닫혀요.
play-resplit = 에이스를 또 나눌까요? [p] 스플릿, [n/s] 스탠드, [?] 힌트:
play-unclear = 괄호 안의 글자 중 하나로 답해 주세요.
play-turns = 딜러가 뒤집은 카드: { $card }
play-draws = 딜러가 받은 카드: { $card }
play-money = 손익: { $net } · 가진 돈: { $money }
play-again = 한 판 더 할까요? [y/n]:
play-goodbye = 최종 금액: { $money }

## 명령어: 이름과 설명

command-blackjack = 블랙잭
command-blackjack-about = 블랙잭 한 판을 시작하거나 진행 중인 판을 다시 봐요
command-hit = 히트
command-hit-about = 카드를 한 장 더 받아요
command-stand = 스탠드
command-stand-about = 카드를 그만 받아요
command-double = 더블
command-double-about = 베팅을 두 배로 올리고 딱 한 장만 더 받아요
command-split = 스플릿
command-split-about = 값이 같은 두 장을 두 패로 나눠요
command-surrender = 서렌더
command-surrender-about = 베팅의 절반을 내고 이번 판을 포기해요
command-insurance = 보험
command-insurance-about = 딜러의 에이스에 대비해 보험을 들거나 거절해요
command-table = 테이블
command-table-about = 일곱 명까지 함께하는 테이블을 열어요
command-contest = 대회
command-contest-about = 모두 같은 칩으로 시작해서 가장 많이 남긴 사람이 이기는 대회를 열어요
command-simulate = 시뮬레이션
command-simulate-about = 카드 목록이나 섞은 슈로 전략을 시험해요
command-odds = 확률
command-odds-about = 패의 정확한 기댓값이나 전략표와 하우스 엣지를 봐요
command-drill = 연습
command-drill-about = 돈을 걸지 않고 아슬아슬한 선택과 내 실수를 연습해요
command-challenge = 도전
command-challenge-about = 모두에게 똑같은 오늘의 열 문제
command-balance = 잔액
command-balance-about = 지갑을 봐요
command-daily = 출석
command-daily-about = 오늘의 출석 보상을 받아요
command-give = 선물
command-give-about = 다른 사람에게 돈을 선물해요
command-stats = 통계
command-stats-about = 전적과 실력, 운을 봐요
command-history = 기록
command-history-about = 지난 게임과 지갑의 변동을 봐요
command-leaderboard = 순위
command-leaderboard-about = 서버의 순위를 봐요
command-verify = 검증
command-verify-about = 셔플을 검증하거나, 다음 판의 봉인 해시를 보거나, 내 시드를 정해요
command-settings = 설정
command-settings-about = 이 서버의 설정을 보거나 바꿔요
command-adjust = 조정
command-adjust-about = 지갑에 돈을 더하거나 빼요
command-season = 시즌
command-season-about = 모든 지갑과 순위를 초기화해요
command-balances = 잔액목록
command-balances-about = 모든 지갑을 CSV로 받거나 파일로 잔액을 적용해요
command-freeze = 동결
command-freeze-about = 플레이어의 베팅, 선물, 출석을 막거나 다시 허용해요
command-log = 관리기록
command-log-about = 서버의 선물과 관리 기록을 봐요
command-break = 휴식
command-break-about = 정한 기간 동안 여기에서 내 베팅을 막아요
command-forget = 내정보삭제
command-forget-about = 내 정보를 모두 삭제해요
command-help = 도움말
command-help-about = 게임 방법과 지금 적용되는 규칙을 봐요
menu-simulate = 카드 시뮬레이션
option-bet = 베팅
option-rules = 규칙
option-take = 가입
option-cards = 카드
option-file = 파일
option-strategy = 전략
option-rounds = 판수
option-prize = 상금
option-seed = 시드
option-chart = 전략표
option-hand = 패
option-hand-id = 게임번호
option-private = 나만보기
option-dealer = 딜러
option-user = 사용자
option-amount = 금액
option-reason = 사유
option-by = 기준
option-min-bet = 최소베팅
option-max-bet = 최대베팅
option-starting-balance = 시작잔액
option-debt = 빚
option-daily = 출석보상
option-currency = 화폐
option-language = 언어
option-timezone = 시간대
option-reset = 초기화
option-economy = 경제
option-streak-bonus = 연속출석보너스
option-gift-limit = 선물한도
option-frozen = 동결
option-days = 일수
option-period = 기간
option-season = 시즌
option-session = 세션
option-bankroll = 자금
option-penetration = 페네트레이션
option-count = 카운트
option-spread = 스프레드
option-indices = 인덱스
option-pace = 시간당판수
option-explain = 풀이
option-removed = 빠진카드
about-bet = 10, 1천, 절반, 25%, 올인처럼 적어요. 기본값은 2
about-list-bet = 한 판의 베팅액. 기본값은 2
about-rules = classic, casino, vegas, european에 바꿀 항목을 붙여요. 6D H17 DAS 같은 약어도 돼요
about-server-rules = 이 서버에서 쓸 규칙. 각자 고르게 하려면 any
about-take = True면 보험을 들고, False면 거절해요
about-private = 메시지가 나에게만 보여요. 기록과 순위에는 그대로 남아요
about-cards = 뽑히는 순서대로 적은 카드. 예: 12 7 11 6 2 12
about-file = 카드가 적힌 텍스트나 CSV 파일 (10 MiB까지)
about-strategy = simple, dealer, never-bust, basic, best 또는 A,7-10:17 2-3:12 4-6:stand 같은 기준
about-rounds = 섞은 슈로 돌릴 판 수 (1억까지)
about-contest-rounds = 3판부터 30판까지. 기본값은 10판
about-prize = 관리자 전용: 우승자의 지갑에 넣어 줄 금액. 예: 500, 2k
about-random-seed = 판수와 함께 써요. 시드가 같으면 결과도 같아요
about-seed = 셔플마다 들어갈 나만의 문구
about-chart = /확률이 주는 형식의 전략표 CSV
about-hand = 내 카드(10 6) 또는 패(16, 소프트 18, 88)
about-hand-id = 끝난 게임의 번호
about-dealer = 딜러의 공개 카드
about-user = 누구 것을 볼지. 기본값은 나
about-player = 대상
about-gift = 보낼 금액 (예: 500, 2천, 절반)
about-adjustment = 더할 금액(500, 2천) 또는 뺄 금액(-500)
about-reason = 기록에 남길 사유
about-by = 순위의 기준
about-min-bet = 최소 베팅액
about-max-bet = 최대 베팅액
about-starting-balance = 새 지갑의 잔액
about-debt = 잔액이 0 밑으로 내려가도 되는지
about-daily = 출석 보상 금액. 0이면 꺼져요
about-currency = 화폐 이름이나 이모지. 되돌리려면 default
about-language = 모두에게 쓸 언어, 또는 각자의 언어
about-timezone = 날짜가 바뀌는 기준. 예: Asia/Seoul
about-reset = 설정을 기본값으로 되돌려요. 지갑은 그대로예요
about-economy = 서로 어울리는 설정 묶음
about-streak-bonus = 연속 출석 하루마다 더해 주는 금액. 7일까지 늘어나요
about-gift-limit = 한 사람이 하루에 받을 수 있는 금액. 0이면 선물을 꺼요
about-frozen = False면 동결을 풀어요
about-days = 며칠 동안 쉴지. 최대 365일
about-period = 오늘, 이번 주, 시즌의 수익 순위
about-season = 지난 시즌의 번호
about-session = 판수와 함께: 몇 판을 내다볼지
about-bankroll = 판수와 함께: 파산 확률을 계산할 자금
about-penetration = 판수와 함께: 섞기 전에 쓰는 슈의 비율(%)
about-count = 판수와 함께: hi-lo, hi-opt-1, hi-opt-2, zen, omega-2, halves 또는 에이스부터 적은 값 열 개
about-spread = 카운트와 함께: 트루 카운트별 베팅 단위(예: 2:2 3:4 4:8). 1-8처럼 적으면 가장 좋은 것을 찾아요
about-indices = 카운트와 함께: i18 또는 직접 적은 목록. 예: 보험 3 이상, 스탠드 16 대 10 0 이상
about-pace = 판수와 함께: 한 시간에 몇 판을 하는지 (기본 100)
about-explain = 각 판을 카드 한 장씩 설명해요. 기본은 다섯 판 이하일 때만
about-removed = 슈에서 빠진 카드. 예: 5 6 K
about-balance-file = 사용자 ID와 잔액이 든 CSV, JSON, .xlsx 파일
means-classic = 클래식: 덱 1벌, 히트와 스탠드만
means-casino = 카지노: 더블, 스플릿, 서렌더, 보험까지
means-vegas = 베가스: 라스베이거스식 규칙
means-european = 유럽: 딜러가 블랙잭을 미리 보지 않음
means-any-rules = 각자 선택
means-simple = 단순: 딜러 카드에 따라 정한 합까지 히트
means-dealer = 딜러: 딜러와 똑같이
means-never-bust = 노버스트: 21을 넘을 수 있으면 스탠드
means-basic = 기본: 표준 전략표
means-best = 최선: 카드 순서를 다 알고 플레이
means-thresholds = 딜러 카드별로 멈출 합
means-utc = 협정 세계시
means-seoul = 서울
means-new-york = 뉴욕
means-los-angeles = 로스앤젤레스
means-london = 런던
