## Chips and cards

currency = chips
chips = { $amount } chips
one-chip = { $amount } chip
bets = { $amount } bets
share-of-a-bet = { $share } of a bet
card-name = { $rank } of { $suit }
rank-ace = ace
rank-jack = jack
rank-queen = queen
rank-king = king
suit-spades = spades
suit-hearts = hearts
suit-diamonds = diamonds
suit-clubs = clubs
total-soft = soft { $points }
row-hard = hard { $points }
row-pair = pair of { $value }s
total-bust = { $points }, bust
move-hit = Hit
move-stand = Stand
move-double = Double
move-split = Split
move-surrender = Surrender
move-insure = Insure
move-decline = Decline
outcome-blackjack = blackjack
outcome-dealer-bust = dealer busts
outcome-win = beats the dealer
outcome-push = push
outcome-loss = dealer is higher
outcome-bust = over 21
outcome-dealer-blackjack = dealer has blackjack
outcome-surrender = surrendered

## Rules

rules-title = Rules: { $rules }
rule-decks = { $value }-deck shoe
rule-soft17 = dealer { $value }s on soft 17
rule-blackjack = blackjack pays { $value }
rule-peek = dealer peeks for blackjack
rule-no-peek = no peek, and a dealer's blackjack is an ordinary 21
rule-european = European: no peek, and a dealer's blackjack takes doubles and splits too
rule-rsa = { $value ->
    [yes] aces split again
   *[no] aces split once
}
rule-double = { $value ->
    [no] no doubling
    [any] double on any two cards
   *[range] double on { $value }
}
rule-das = { $value ->
    [yes] double after split
   *[no] no double after split
}
rule-hands = { $hands ->
    [1] no splitting
   *[other] split to { $hands } hands
}
rule-surrender = { $value ->
    [yes] late surrender
   *[no] no surrender
}
rule-insurance = { $value ->
    [yes] insurance
   *[no] no insurance
}

## Hands and tables

hand-title = Blackjack
table-title = Blackjack table · round { $number }
title-won = You win
title-lost = You lose
title-even = Even
title-blackjack = Blackjack!
title-dealer-bust = The dealer busts
title-bust = Bust
title-dealer-blackjack = The dealer has blackjack
title-surrender = Surrendered
title-push = Push
round-over = Round { $number } is over
round-dealer-bust = Round { $number }: the dealer busts
round-dealer-blackjack = Round { $number }: the dealer has blackjack
dealer = Dealer
player = Your hand
seat = Seat { $number }
seat-bet = bet { $bet }
seat-net = { $net } at this table
host = host
not-joined = has not pressed Join
insured = insured
erased-player = a former player
a-manager = a manager
dealer-shows = shows { $card }, one card face down
doubled = doubled
timed-out = timed out
away = away
solo-bet = Bet: { $bet }
solo-balance = Balance: **{ $balance }**
sitting = { $strip } Since you sat down: **{ $net }**
streak = 🔥 That is { $wins } wins in a row.
best-streak = 🔥 That is { $wins } wins in a row, your best streak yet!
table-turn = If your hand has a ▶, it is your move. Time runs out { $deadline }, and then your hand stands.
table-insurance = The dealer shows an ace. Would you like insurance? It costs half your bet, and pays 2:1 if the dealer has blackjack. The offer ends { $deadline }.
table-watching = Not in this round: { $players }. Press Join, and the next deal waits for you.
table-idle = Press Play again for the next round. If no one does, the table closes { $deadline }.
table-staked = Ready: { $players }. I deal { $deadline }.
table-waiting = Still waiting for { $players }.
table-new-seat = There is room for more: press Join to play for { $bet }.
insurance-offer = The dealer shows an ace. Would you like insurance? It costs { $stake }, and pays 2:1 if the dealer has blackjack.
insurance-held = Insured for { $stake }
insurance-result = Insurance: { $net }
footer-hand = Hand #{ $id } · { $rules }
footer-moves = Moves so far: { $moves }
secret-renewed = Your shuffles have new secrets from this hand on. { COMMAND("verify") } shows the new commitment.
lobby = Press Join to play for { $bet }, or Bet… to choose your own amount. I deal when the host presses Deal, or { $deadline }.
lobby-title = Blackjack table · { $taken } of { $most }
left-out = { $players } could not place a bet, and had to sit out.
table-closed = This table has closed. Open a new one with { COMMAND("table") }.
table-moved = This table has moved further down the channel. ⬇️
table-ranking = How everyone did
contest-lobby-title = Contest · { $taken } joined, { $most } at most
contest-terms = Everyone gets { $stack } contest chips, and whoever has the most after { $rounds } rounds wins. Your own chips are not at stake.
contest-chips = chips
contest-prize = 🏆 The winner gets **{ $prize }**.
contest-lobby = Press Join to play. Your first bet is { $bet }, and **Bet…** changes it. We start when the host presses Deal, or { $deadline }.
contest-title = Contest · round { $number } of { $rounds }
contest-call = **Place your bets for round { $number } of { $rounds }.** They stay hidden until the deal.
contest-idle = If no one bets, the contest ends { $deadline }, with no winner.
contest-staked = Ready: { $players }. I deal { $deadline }, and anyone who has not bet by then bets { $min }.
contest-all-in = Same bet would be all in for { $players }.
contest-bet-placed = Your bet is { $bet }. No one else sees it until the deal.
contest-standings = Standings
contest-out = out in round { $number }
contest-left-out = { $players } had to leave the contest.
contest-won = { $count ->
    [one] 🏆 **{ $winners }** wins the contest!
   *[other] 🏆 It is a tie between **{ $winners }**!
}
contest-podium = The podium
contest-prize-won = wins { $prize }
contest-over = The contest is over
contest-no-winner = This contest has no winner.
button-again = Play again ({ $bet })
button-table-again = Play again
button-same-bet = Same bet
button-rematch = Rematch
button-give-up = Leave the contest
button-half = Bet less ({ $bet })
button-twice = Bet more ({ $bet })
button-bet = Bet…
button-join = Join
button-leave = Leave
button-deal = Deal
button-hint = Hint
button-review = Review
button-share = Share
button-previous = Previous
button-next = Next
button-season = Confirm new season
button-forget = Confirm: erase my data
button-balances = Confirm
button-break = Confirm my break
button-daily = Daily
button-community = Use the community economy
button-classic = Use the classic economy

## Coach and odds

versus = { $hand } against { $up }
cards-assumed = { $position } (these cards are assumed)
removed = Gone from the shoe: { $cards }
dealer-totals = How the dealer's hand ends with { $up } showing
dealer-blackjack = Blackjack
drill-title = Drill: what is the best move?
drill-insurance = Drill: would you take insurance?
drill-score = **{ $right } of { $all }** right{ $streak ->
    [0] {""}
    [1] {""}
   *[other] , { $streak } in a row
}
drill-welcome = Drill · { $rules } · q quits
drill-goodbye = Best moves: { $right } of { $all }. Mistakes cost { $cost } bets.
challenge-question = Today's challenge: { $number } of { $all }
challenge-title = Challenge of { $date }
challenge-score = took { $seconds } seconds, and mistakes cost { $cost }
challenge-helped = helped by { COMMAND("odds") }, so not ranked
challenge-result = **{ $right } of { $all }** { $squares }
    { $player } · { $score } · Day { $streak } of the streak
best-move = Best move: { $choice }
why-hit-safe = No card can bust you, and you do better with another than without.
why-hit = A card busts you { $chance } of the time, but standing on this hand does even worse.
why-stand-soft = Another card would do this hand more harm than good.
why-stand = A card would bust you { $chance } of the time, so you do better to let the dealer play.
why-double = With just one more card you are likelier to win than to lose, so it pays to double the bet.
why-split-to-win = These cards win more as two hands than as one.
why-split-to-lose-less = This is a weak spot, but these cards lose less as two hands than as one.
why-surrender = Playing on loses more than half your bet on average, and giving up costs only half.
why-insure = The dealer has blackjack at least one time in three here, so insurance pays its way.
why-decline = The dealer has blackjack no more than one time in three, which is too seldom for insurance to pay.
hint-values = What each move wins or loses on average:
bust-chance = Chance of busting on a hit: { $chance }
review-title = Review of hand #{ $id }
review-best = ✓ { $position }: { $choice }, the best move
review-basic = ✓ { $position }: { $choice } is right. With these exact cards, { $best } would do too
review-mistake = ✗ { $position }: { $choice }. **{ $best }** was best; the mistake costs { $cost } on average
review-helped = after a hint
review-nothing = You had no decision to make.
review-perfect = **No mistakes.**
review-total = **Mistakes cost { $cost } on average.**
odds-footer = { $rules } · exact average results
odds-insurance = Insurance: { $amount }, so { $pays ->
    [yes] take it.
   *[no] decline it.
}
odds-footer-peek = { $rules } · exact average results, given that the dealer has no blackjack
edge-best = House edge with the best play for the exact cards: { $edge }
edge-of = House edge with { $strategy }: { $edge }
chart-title = Strategy: { $strategy }
chart-key = H hit · S stand · P split · D double · R surrender. A small letter is the move where the first is not allowed.
chart-csv = Edit the CSV and give it to { COMMAND("simulate") } as `chart`.
chart-without-csv = Discord takes no files from the bot here, so this is the chart as text.
chart-alt = The strategy chart, by hand and up card. The attached CSV has the same cells.
chart-csv-alt = The strategy chart as CSV
chart-notes = Your chart
chart-filled = These rows were missing, so low totals hit and high ones stand: { $rows }
chart-by-total = These hands have no row, so they are played by their totals: { $rows }
chart-bare-double = Where it is not allowed, a bare double hits below 18 and stands from 18.
chart-bare-surrender = Where it is not allowed, a bare surrender hits below 17 and stands from 17.
chart-differences = { $count ->
    [0] Under these rules the chart plays as basic does.
    [one] One cell differs from basic:
   *[other] { $count } cells differ from basic. The costliest:
}
chart-difference = { $position }: { $cell }, where basic has { $basic }. On two cards that costs { $cost } bets.
chart-other-differences = The others: { $cells }
estimate-edge = House edge: { $edge } ± { $error } (standard error)
estimate-exact = Exact edge: { $edge }, which comes to { $worth } an hour
money-win = You win about { $amount } an hour, give or take { $margin }, at a base bet of { $bet } and { $pace } rounds an hour.
money-loss = You lose about { $amount } an hour, give or take { $margin }, at a base bet of { $bet } and { $pace } rounds an hour.
money-unsure = This result is mostly noise. It takes about { $rounds } rounds to get a clear one.
money-range = So far, an average hour could be anything from { $low } to { $high }, at a base bet of { $bet } and { $pace } rounds an hour.
money-swing = A single hour usually swings by about { $swing } either way.
money-bankroll = Bring about { $bankroll }, and your risk of ever losing it all is 5%.
money-bankroll-range = For a 5% risk of ever losing it all, you need between { $low } and { $high }. Bring the larger, or run more rounds to narrow it down.
money-no-bankroll = No bankroll lasts for ever in a game that loses.
estimate =
    Rounds: { $rounds } · Standard deviation: { $deviation } bets a round
    Won { $won } · Lost { $lost } · Pushed { $pushed }
    Seed: { $seed }
bankroll = A plot of where a bankroll goes: the median, and the range that holds 9 players in 10.
forecast = After { $rounds } rounds the median is { $median }, and 9 players in 10 are between { $low } and { $high }.
ruin = Chance of losing { $bankroll } on the way: { $chance }
ruin-lifetime = Chance of ever losing it: { $chance }
from-to = { $low } to { $high }
counting =
    Win: { $win } ± { $error } units a round (standard error)
    Average bet: { $bet } units · Standard deviation: { $deviation } units a round
counting-ahead = SCORE: { $score } · Rounds to be one deviation ahead: { $rounds }
counting-flat = With the same bet on every round:
counting-row = True count { $count }: { $share } of rounds, house edge { $edge }
counting-bars = The plot shows a session. The bars below it show your edge and the share of rounds at each true count.
shoes-penetration = Each shoe is dealt to { $percent }% before the shuffle.
shoes-tags = Count: `{ $tags }`
shoes-tags-from-two = ⚠ Your tags look like those of `{ $name }` from the 2 up, but the first was taken for the ace. You may have meant `{ $name }`.
shoes-spread = The spread `{ $spread }` bets from { $least } to { $most }.
shoes-bets-below = Below a true count of { $count } it still bets one unit. To sit those rounds out too, begin with `-50:0`.
shoes-best-spread = The best spread for the risk is `{ $spread }`, which bets from { $least } to { $most }.
shoes-indices = Index plays: { $plays }
shoes-idle-indices = These change nothing, as the rules lack their move or the chart always makes it: { $plays }
terms = Rules: { $rules } · Strategy: { $strategy } · Bet: { $bet }

## Card lists

list-money = Final money: **{ $money }**
list-numbered = List { $number }, final money: **{ $money }** (cards: { $cards }, rounds: { $rounds })
list-name = List { $number }
list-summary =
    Cards read: { $cards } · Rounds: { $rounds }
    Wins: { $wins } · Blackjacks: { $blackjacks } · Losses: { $losses } · Pushes: { $pushes }
    High: { $high } · Low: { $low }
list-void = Round { $round } is void: the cards ran out ({ $cards }).
list-rivals = On the same cards
list-without-best = `best` is left out, as it would be slow on this list. Ask for it with `strategy:best`.
list-csv = The attached CSV has every round.
list-csv-cut = The attached CSV is cut to the upload limit: it has the first { $kept } of { $all } rounds.
list-without-csv = Discord takes no files from the bot here, so the CSV of every round is missing. Ask the bot in a direct message to get it.
list-csv-alt = The rounds as CSV
list-alt = A plot of money over rounds. The message gives each line's final money.
note-count = The first number, { $number }, counts the cards, so it was read as the list's length.
note-not-count = The first number, { $number }, was read as a card, not as the list's length.
note-joined = The cards around an empty line were read as one list. Brackets keep lists apart.
note-left-out = This was left out, as it is not part of the list: { $words }
note-struck-out = Left out, as it is struck out: { $words }
note-eleven = 11 was read as a jack; write A or 1 for an ace.
explain-round = Round { $number }
explain-player = Card { $position } is { $card }, for the player, who has { $total }.
explain-split-hand = Card { $position } is { $card }, for the player's hand { $hand }, which has { $total }.
explain-hole = Card { $position } is { $card }, the dealer's hole card.
explain-up = Card { $position } is { $card }, the dealer's up card. It counts as { $points }.
explain-up-ace = Card { $position } is { $card }, the dealer's up card.
explain-21 = At 21 a hand takes no more cards.
explain-ace-falls = The ace now counts 1, as 11 would go over 21.
explain-choice = On { $total } the player chooses { $choice }: { $rule }
explain-threshold = against { $up }, { $strategy } hits below { $total }.
explain-never-hits = against { $up }, { $strategy } never hits.
explain-chart = that is the move of { $strategy } for { $row } against { $up }.
explain-no-insurance = { $strategy } never takes insurance.
explain-best = with the cards that follow, that wins the most.
explain-dealer-draws = The dealer has { $before }, and { $rule }. Card { $position } is { $card }, which makes { $total }.
explain-below-17 = must draw below 17
explain-soft-17 = must draw on a soft 17 under these rules
explain-dealer-stands = The dealer stands on { $total }, as that is 17 or more.
explain-dealer-bust = The dealer is over 21.
explain-settled = The dealer has { $total }, and draws nothing, as the round is decided.
explain-result = Result: { $outcomes }, { $net }. The money is now { $money }.
explain-void = The list ends at card { $cards }, before this round does. So the round is void, and play ends.
explain-cut = There is no room here for more rounds. `blackjack-bot simulate --explain` tells them all.
check-passed = Your program gave the right answer for every list that was tried ({ $lists }).
check-input = Your program fails on this input:
check-expected = The right answer is { $money }.
check-printed = Your program printed { $got }.
check-no-number = Your program printed no number.
check-crashed = Your program crashed ({ $status }). Run it on that input to see its error.
check-hung = Your program hung: it had not ended after { $seconds } s.
check-flooded = Your program flooded its output, and was stopped.
check-other-input = The first line is the number of cards. If your program reads no such line, try --input bare or --input array.
box-title = Simulate a card list
box-cards = Cards, in the order they are drawn
box-bet-title = Your next bet
box-bet = Bet
box-bet-example = 10, 1k, half, 25% or all

## Money and records

balance = { $player } has **{ $balance }**.
daily =
    { $player }, here is your daily: **{ $amount }**. You now have **{ $balance }**.
    That makes day { $streak } of your streak, and you are number { $place } to collect today. Come back { $next }.
gave = { $from } gave **{ $amount }** to { $to }, and has { $balance } left.
adjusted = { $player }: **{ $amount }**. Balance: **{ $balance }**.
reason = Reason: { $reason }
season-confirm = This sets every wallet in the server to **{ $balance }** and starts the rankings afresh. Open hands are called off first, except in contests. History stays. It cannot be undone.
season-begun = Season { $season } has begun. Every wallet starts from { $balance }.
rounds-called-off = Open rounds that were called off, with their stakes returned first: { $rounds }
podium-title = Season { $season } is over
podium-winnings = Best winnings: { $leader }
podium-skill = Best play: { $leader }
balances = The attached CSV has every wallet ({ $wallets }). To set balances, give such a file to { COMMAND("balances") } `file:`. In a spreadsheet, open the `user` column as text, or its ids are rounded.
balances-alt = Every wallet as CSV
balances-without-csv = Discord takes no files from the bot here, so the CSV of every wallet cannot be sent. { COMMAND("leaderboard") } shows the balances, and whoever runs the bot can export them.
balances-confirm =
    Rows: { $rows } · New wallets: { $new } · Changed: { $changed }
    Together these go from { $before } to **{ $after }**. Other wallets stay as they are. Any round that these players are playing is called off.
    Nothing is set until you confirm, within half an hour. The largest changes come first.
balances-set = The balances are set. Wallets: { $rows }
balances-columns = The balances come from { $columns }.
balances-columns-left-out = These columns are left out: { $columns }.
balances-column = column { $number }
balances-menu = The columns to add up
balances-choose = It is not clear which column holds the balances. Choose one or more below, and they are added up.
balances-other-servers = Rows of other servers are left out: { $rows }.
balances-rounded = Cents are rounded to tenths of a chip. Balances rounded: { $rows }.
balances-dwarf-bets = ⚠️ These balances are huge beside the maximum bet of { $max }, so play would hardly change them. Raise `max-bet` in { COMMAND("settings") }, or scale the file down.
frozen = { $player } is frozen: no bets, gifts or daily, and no place in the rankings. An open hand plays out. `frozen:False` lifts it.
unfrozen = { $player } is not frozen.
break-confirm = You will not be able to bet here until { $until }. **No one can lift that early**, not you and not a manager.
on-break = You are on a break from betting here. It ends { $until }.
log-title = Gifts and managers' actions
log-none = Nothing has happened yet.
log-gift = gave { $amount } to { $target }
log-adjust = adjusted { $target } by { $amount } { $reason }
log-freeze = froze { $target } { $reason }
log-unfreeze = unfroze { $target } { $reason }
log-settings = changed the settings: { $changes }
log-season = ended season { $season }
log-balances = set balances from a file, rows: { $rows }
log-contest = opened a contest with a prize of { $prize }
log-prize = won { $prize } in a contest
settings-title = Settings
settings-saved = Settings saved
settings =
    Rules: { $rules }
    Bets: { $min } to { $max }
    Starting balance: { $start }
    Debt: { $debt ->
        [yes] allowed
       *[no] off
    }
    Daily: { $daily }
    Streak bonus: { $bonus }
    Gift limit: { $gifts }
    Currency: { $currency }
    Language: { $language }
    Time zone: { $timezone }
    Season: { $season }
settings-any-rules = each player's choice, by default { $usual }
settings-no-limit = none
settings-gifts-off = gifts are off
economy-classic = classic: play on credit, from 0
economy-community = community: starting chips, a daily with a streak, no debt
economy-offer = Only you see this. Players here start with 0 chips, bet on credit, and by default can only Hit or Stand. In the community economy, new players start with 1,000 chips, get a larger daily, cannot go into debt, and can Double and Split. You can change it at any time with { COMMAND("settings") }.
settings-off = off
settings-debt-off = Debt is off now. Everyone who has played already, you included, keeps their old balance, even a debt. Use { COMMAND("season") } to give everyone the starting balance.
language-auto = each player's own
language-en = English
language-ko = 한국어
stats-title = Statistics
stats-none = { $player } has not finished a hand here yet. Start with { COMMAND("blackjack") }.
stats-net = { $player } · Net winnings: **{ $net }**
stats-record-title = Record
stats-record =
    Hands: { $hands } · Wins: { $wins } ({ $share }) · Losses: { $losses } · Pushes: { $pushes } · Blackjacks: { $blackjacks }
    { $run ->
        [losses] Losses
       *[wins] Wins
    } in a row now: { $streak } · Most wins in a row: { $best } · Most losses in a row: { $worst }
stats-contests = Contests won: { $won }
stats-causes-title = Skill and luck
stats-causes =
    Best move chosen: { $accuracy } ({ $best } of { $decisions })
    House edge: { $house }
    Mistakes: { $mistakes }
    Luck: { $luck }
stats-alt = A plot of net winnings over the hands played
stats-mistakes-title = Costliest mistakes
stats-mistake = { $position }: **{ $best }** is best. Missed { $times ->
    [one] once
   *[other] { $times } times
}, which cost { $cost } bets.
history-title = History
history-head = { $player }, newest first. Each line ends with the balance after it.
history-none = { $player } has no history here yet.
entry-start = Starting balance
entry-stake = Stake on hand #{ $id }
entry-payout = Hand #{ $id }
entry-refund = Hand #{ $id } called off, stake returned
entry-correction = Rest of the payout for hand #{ $id }
entry-daily = Daily
entry-gift = Gift from { $other }
entry-given = Gift to { $other }
entry-adjust = Adjusted by { $other }
entry-season = New season
entry-prize = Contest prize
entry-file = Set from a file by { $other }
by-balance = balance
by-winnings = winnings
by-skill = skill
period-today = today
period-week = week
period-season = season
skill = { $cost } bets a decision
standings-title = Leaderboard by { $by } · season { $season }
standings-today = Today's winnings
standings-week = This week's winnings
standings-challenge = Today's challenge
standings-challenge-order = The smallest mistakes come first, and then the quickest.
standings-final = The final standings.
standings-none = No one is ranked yet.
standings-own = { $player }, your place: **#{ $rank }** · { $score }
standings-unranked = { $player }, you are not ranked yet.
standings-balance = The most chips come first.
standings-winnings = Only chips won in play count.
standings-skill = Whoever loses least to mistakes comes first. You are ranked after { $least } decisions without a hint.

## Fairness and privacy

fairness-title = Provably fair
fairness =
    The secrets of your next solo hands are already fixed: each is the SHA-256 of the one after it, and the commitment below is the SHA-256 of the first.
    Note the commitment, and **then** set a text of your own with { COMMAND("verify") } `seed:`. After that the bot has no say in your cards. After a hand, { COMMAND("verify") } `hand:` shows its secret.
    Without a text, and at a table, you can check only that the cards were fixed before the first move. Use { COMMAND("verify") } during the round for that.
fairness-next = Your next solo hands
fairness-commitment =
    Commitment: `{ $commitment }`
    Hands that it covers: { $hands }
fairness-next-seed = The next hand's seed: { $seed }
fairness-after-the-hand = Their commitment would give your open hand away, so ask again once that is over.
fairness-seed = Your seed text: { $text }
fairness-no-seed = You have set no seed text.
fairness-renewed = These secrets are new, as the last ones ran out, or the bot was restored or stopped for a while. Note this commitment, and then set a new text.
proof-title = Hand #{ $id }
proof-open =
    This round is still being played. These two fix its cards, so note them, and compare them with its proof afterwards.
    Commitment: `{ $commitment }`
    Seed: { $seed }
proof =
    Secret: `{ $secret }`
    Seed: { $seed }
    Commitment: `{ $commitment }`
    Rules: { $rules }
    Cards: { $cards }

    To check: SHA-256 of the secret's text is the commitment. Sort the numbers n from 0 to { $size } by SHA-256 of `secret:seed:n`. Card n has rank `n % 13 + 1` and suit `n / 13 % 4` (`♠ ♥ ♦ ♣`). `blackjack-bot verify` does the same offline.
proof-order = After the deal, cards left the shoe as the seats moved, in this order: { $seats }
proof-shoes = This round used up its shoe, and n counts on in the next. Add `--shoes { $shoes }` to see them all.
forget-confirm =
    This erases your name, wallets, hands and history in **every** server and in direct messages. Any open hand of yours stands first. It cannot be undone.
    Shared rounds and gifts stay without your name; a shared round keeps its seed, with any text that you set. For 30 days your balance, losses, mistakes and last daily are kept under a salted hash, so that coming back wipes no debt and improves no rank. A freeze or a break is kept that way while it lasts.
forgotten = Your data is erased.

## Help

help-title = How to play blackjack
help-game =
    Type { COMMAND("blackjack") }, and try to get closer to 21 than the dealer without going over.
    J, Q and K count 10. An ace counts 11, or 1 if 11 is too much.
    Press **Hit** for another card. Over 21 you are bust, and lose your bet.
    Press **Stand** to keep your cards. The dealer then draws to at least 17, and the higher total wins.
    If your first two cards make 21, that is a blackjack, the best hand there is.
help-menu = More help
help-contact = Report a problem, or read the privacy policy: { $link }
help-moves-title = Moves and rules
help-hit-and-stand = Press the buttons, or type { COMMAND("hit") } and { COMMAND("stand") }.
help-double = { COMMAND("double") } doubles your bet, and you get exactly one more card.
help-split = { COMMAND("split") } turns a pair into two hands, each with its own bet.
help-surrender = { COMMAND("surrender") } gives up the hand, and you get half your bet back.
help-insure = { COMMAND("insurance") } is a side bet that a dealer who shows an ace has blackjack.
help-more-moves = To double, split, surrender and insure too, deal with { COMMAND("blackjack") } `rules:casino`.
help-tables-title = Playing with friends
help-tables = { COMMAND("table") } opens a table for up to seven, and your friends press Join. Everyone plays against the dealer at the same time, with { $turn } seconds for a move. After a round, press Play again for the next.
help-contests = { COMMAND("contest") } is a table with a winner. Everyone starts with the same contest chips, so it costs nothing to play.
help-money-title = Chips
help-money =
    Bet { $min } to { $max }, as in `10`, `1k`, `half`, `25%` or `all`. { $debt ->
        [yes] You may go into debt.
       *[no] You can bet only what you have.
    } Chips have no real value.
    { COMMAND("balance") }, { COMMAND("stats") } and { COMMAND("history") } show how you are doing. { COMMAND("break") } stops your betting for a while.
help-daily = { COMMAND("daily") } gives you free chips once a day.
help-give = { COMMAND("give") } passes chips to another player.
help-leaderboard = { COMMAND("leaderboard") } shows who is ahead in this server.
help-learn-title = Learn and check
help-learn =
    Hint and Review show the best moves, and { COMMAND("odds") } has the exact figures. Practise with { COMMAND("drill") } and { COMMAND("challenge") }.
    { COMMAND("simulate") } plays a strategy over a card list, or over shuffled shoes.
    { COMMAND("verify") } proves a shuffle. { COMMAND("forget") } erases your data.
help-managers-title = For managers
help-managers =
    { COMMAND("settings") } `economy:community` sets up starting chips, a daily with a streak, and no debt.
    { COMMAND("balances") } · { COMMAND("adjust") } · { COMMAND("freeze") } · { COMMAND("log") } · { COMMAND("season") }

## Refusals

not-a-bet = { $text } is not a bet. Give a whole number, such as `{ $example }`; in a game, `half`, `25%`, `all` and `max` work too.
bet-out-of-range = A bet must be from { $min } to { $max }. Try `{ $example }`.
share-too-small = You have { $balance }, so that comes to less than the smallest bet, which is { $min }. Try `bet:{ $example }`.
short = That takes { $need }, and you have { $balance }. { $more }
more-daily = Get more with { COMMAND("daily") }.
more-not-needed = Choose something that costs less.
more-later = Your next { COMMAND("daily") } is due { $next }. Until then, { COMMAND("contest") }, { COMMAND("drill") } and { COMMAND("challenge") } are free to play.
more-manager = A manager can give you more with { COMMAND("adjust") }. Meanwhile, { COMMAND("contest") }, { COMMAND("drill") } and { COMMAND("challenge") } are free to play.
overdrawn = Debt is off, and that wallet holds { $balance }. Remove no more than that.
wallet-full = That would take the wallet past its limit of ten trillion. A manager can use { COMMAND("adjust") } or { COMMAND("season") }.
rules-fixed = This server plays `{ $rules }` only. Leave out `rules`.
rules-beat-the-house = The rules `{ $rules }` beat the house, so in this server only a manager can choose them. Try { COMMAND("blackjack") } `rules:casino`.
illegal-move = { $choice } is not allowed now. You can choose: { $legal }.
no-hand = You have no open hand. Deal one with { COMMAND("blackjack") }.
not-yours = That button is another player's. Start your own hand with { COMMAND("blackjack") }.
not-dealt-in = You have no hand in this round. Try again in a round that you are dealt into.
nothing-to-decide = You have nothing to decide just now. A ▶ marks your hand when you do.
not-in-rules = { $choice } is not part of these rules. { $free ->
    [yes] For every move, deal the next hand with { COMMAND("blackjack") } `rules:casino`.
   *[no] A manager can allow every move with { COMMAND("settings") } `rules:casino`.
}
not-dealt-yet = The cards have not been dealt yet. Place your bet at the table, and wait for the deal.
in-round = You are in a round already. { COMMAND("blackjack") } shows it: finish that one first.
in-contest = You are in a contest in { $channel }. Finish it or leave it first.
bet-out-of-stack = Bet from { $min } up to your stack, which is { $max } contest chips.
finish-first = You are still in this round, so nothing new was bet. Finish it first, and then choose your bet and rules.
leave-first = You are at this table, so I have brought it down for you. Press Bet… to change your bet, or leave the table to start another game.
already-repeated = That button has been used. Play on with { COMMAND("blackjack") } or { COMMAND("table") }.
table-started = That round has been dealt. You keep your place: press Play again when the table asks for the next.
table-full = This table is full. Open another with { COMMAND("table") }.
not-seated = You are not playing here, so you have nothing to leave.
join-first = You have no seat at this table. Press Join to play for { $bet }, or Bet… to choose another amount.
not-host = Only the host can deal. The table deals by itself when its time is up.
contest-begun = This contest has begun, so it takes no one new. Wait for the rematch, or open another with { COMMAND("contest") }.
out-of-contest = You have fewer than { $min } contest chips, so you are out. You can play again in the rematch.
prize-for-managers = Only a manager can offer a prize. Leave out `prize`, and play for the glory.
bet-too-late = That round has been dealt, so this bet came too late. You can bet again before the next one.
stack-too-small = That takes { $need } more contest chips, and you have { $stack } left. Choose another move.
no-such-hand = There is no such hand here. If it was called off, its stake has been returned. { COMMAND("history") } lists your hands, and { COMMAND("blackjack") } deals a new one.
was-called-off = Hand #{ $id } was called off, and your stake was returned. { COMMAND("history") } shows it, and { COMMAND("blackjack") } deals a new hand.
no-advice = There are no odds for this hand, as it took cards from a second shoe. Play on without a hint.
still-open = That hand is still being played. Ask again when it is over.
practice-over = That question is gone. Start again with { COMMAND("drill") } or { COMMAND("challenge") }.
challenge-tried = You have had your try at today's challenge. There is a new one tomorrow.
server-only = That works only in a server. Try it in a server's channel.
managers-only = That takes the Manage Server permission. Ask one of the server's managers.
daily-off = This server has no daily. A manager can turn it on with { COMMAND("settings") }.
daily-claimed = You have had today's. The next is due { $next }.
gifts-need-no-debt = Gifts are off here, because players can bet on credit. A manager can change that with { COMMAND("settings") } `debt:False`.
gift-to-self = You cannot give to yourself. Choose another player.
gifts-off = Gifts are off in this server. A manager can turn them on with { COMMAND("settings") } `gift-limit`.
over-gift-limit = A player may receive { $limit } a day here, and that one has room for { $left } more today.
you-are-frozen = Your wallet is frozen in this server. Ask one of the server's managers.
receiver-frozen = That player cannot receive gifts now. Choose another.
no-such-season = There is no such season. Choose one from 1 to { $current }.
too-many-wallets = The list is over Discord's upload limit here. Ask whoever runs the bot for an export.
file-used = That file has been used, has waited too long, or does not suit the settings now. Give it to { COMMAND("balances") } again.
file-no-rows = No balances were found. Give a CSV, JSON or `.xlsx` file with user ids or mentions, and their balances.
file-columns = Several columns hold ids. Head the players' one `user`, and a server's one `server`.
file-other-servers = Every row is another server's. To bring them here anyway, remove the server's id from the file.
file-no-amounts = The file has ids, but no column of amounts. Write each balance as a plain number, such as `1000`.
file-too-many = That is over the limit of { $most } rows. Send it in parts.
file-not-an-id = Row { $row }: { $text } is not a user id or a mention. Correct it, or remove the row.
file-rounded-id = Row { $row }: a spreadsheet has rounded the id to { $text }. Take the ids from the original again, in a column that is formatted as text. If this id is right, write it as a mention.
file-repeated-id = Row { $row } has the same player as row { $first }. Remove one.
file-not-a-balance = Row { $row }: { $text } is not a balance. Write it as `1000`, `1,000` or `7.5`, up to a trillion.
file-extra-cells = Row { $row } has more cells than the first. If a balance has a comma in it, put it in quotes.
file-split-balance = In row { $row }, the balance and the next cell could be one number, such as 1,500. If they are, leave out the comma. If not, delete the next column.
file-debt = Row { $row } is below 0, and debt is off here. Correct it, or allow debt.
is-bot = Bots have no wallet. Choose a player.
bad-amount = `{ $option }` must be a whole number from { $min } to { $max }.
zero-amount = An amount of 0 changes nothing. Give a positive number to add, or a negative one to remove.
not-an-amount = { $text } is not an amount. Give whole chips, such as `500` or `2k`.
bad-text = `{ $option }` must be one line of 1 to { $most } characters.
backtick-in-seed = A seed cannot hold a backtick. Choose another text.
limits-crossed = `min-bet` ({ $min }) would be above `max-bet` ({ $max }). Change both together.
unknown-timezone = { $text } is not a time zone. Choose one from the list, such as `Asia/Seoul` or `UTC`.
season-over = That season has ended already. Use { COMMAND("season") } again to start another.
starting-balance-changed = The starting balance has changed since you were asked. Use { COMMAND("season") } again.
forget-at-table = You are at a table or in a new hand, here or elsewhere. Leave the table or wait a few minutes for it to close, and then use { COMMAND("forget") } again.
rules-unknown = { $word } is not a rule. Give a preset ({ $presets }), shorthand such as `6D H17 DAS`, or `key=value` for any of: { $keys }.
rules-bad-value = `{ $key }` cannot be { $value }. It can be: { $allowed }.
rules-conflict = `{ $name }` contradicts what stands before it. Give one preset, and each rule once.
rules-no-effect = `{ $key }=yes` has no effect without { $key ->
    [das] doubling and splitting
    [rsa] `hands=3` or more
    [insurance] `peek=yes` or `peek=european`
   *[other] `peek=yes`
}. Start from `casino`, which has every move, or leave it out.
list-no-cards = There are no cards in that. Write them in draw order, such as `12 7 11 6 2 12` or `Q 7 J 6 2 Q`.
list-not-a-card = Card { $position } is { $word }, which is not a card. Use 1 to 13, A, J, Q, K or a rank's name. If it is not part of the list, put the list in brackets.
list-missing = Card { $position } is missing. Fill the gap, or remove the extra separator.
list-wrong-count = The list says { $says } cards and has { $has }. Correct the first number, or remove it.
list-card-or-count = Card { $position } stands alone and counts the next line, so it may be a length. Put each list in brackets, without its length.
list-columns = There are several columns, and it is not clear which holds the cards. Name exactly one of them card, cards, rank or 카드.
list-unclosed = A bracket is never closed, so the list may be cut off. Send all of it, or attach it as a file.
list-unopened = A bracket is never opened, so the list may be cut off. Send all of it, or attach it as a file.
list-too-many = That is over the limit of { $most } lists. Send them in parts.
list-may-be-suits = Every other number is 1 to 4, so they may be suits. Leave the suits out, or put the list in brackets to say that all are cards.
list-scattered = The cards stand among other words. Put the whole list in brackets, as in `[12 7 11 6]`, or give a table with a column named card.
table-bad-json = The JSON is broken in line { $line }. The file may have been cut off.
table-bad-workbook = That is a zip file, but not an `.xlsx` workbook that can be read. Save it as `.xlsx` without a password, or as CSV.
table-not-text = That file cannot be read. Save it as UTF-8 text or CSV, or as an `.xlsx` workbook, and try again.
table-too-large = That file holds too much once it is unpacked. Save only the rows and columns that are needed, as CSV.
table-too-wide = A row has more than { $most } columns, which is the limit. Keep only the columns that are needed.
strategy-unknown = { $word } is not a strategy. Use simple, dealer, never-bust, basic, a chart file, or thresholds such as `A,7-10:17 2-3:12 4-6:stand`.
strategy-only-for-lists = `best` needs to know the order of the cards, so it works only on a card list. Use `basic` here.
strategy-bad-up-card = { $word } is not an up card. Use A, 2 to 10, or a range such as `7-10`.
strategy-bad-total = { $word } is not a total to stand on. Use 2 to 21, or `stand`.
strategy-missing = The thresholds miss these up cards: { $ups }. Give every up card once.
strategy-repeated = The thresholds repeat up card { $up }. Give every up card once.
chart-no-header = The chart has no header of up cards, so its rows and columns cannot be told apart. Put 2 to A above the moves and a hand before each row, as in the CSV that `odds` gives.
chart-missing-column = The chart has no column { $column }. Add it.
chart-unknown-row = The chart's row { $row } is unknown. Name a row as in `16`, `soft 18`, `A7` or `88`, and give it one move for each up card.
chart-contradiction = The chart gives row { $row }, column { $column } twice, with different moves. Keep one; J, Q and K must agree with ten.
chart-missing-row = The chart has no row { $row }. Add it.
chart-missing-cell = The chart's row { $row }, column { $column } is empty. Fill it in.
chart-unknown-cell = The chart's row { $row }, column { $column } is { $code }. Use H, S, Dh, Ds, Rh or Rs, and in pair rows also P or Rp.
hand-too-few = A hand has at least two cards, such as `10 6`.
hand-bust = That hand is over 21, so it has lost already. Give one of 21 or less.
too-few-left = So few cards are left that a round could not always be played. Remove fewer, or use more decks.
hand-not-in-shoe = The shoe cannot hold those cards: it has only { $most } of value { $rank }. Name fewer, or use more decks.
count-bad-tags = { $text } is not a count. Use `hi-lo`, `hi-opt-1`, `hi-opt-2`, `zen`, `omega-2` or `halves`, or ten tags from the ace to ten, such as `-1 1 1 1 1 1 0 0 0 -1`, each from -10 to 10 in halves.
count-unbalanced = The count `{ $tags }` is unbalanced: a whole deck adds up to { $sum }, and not to 0. It drifts as the shoe is dealt, so its true count would mislead. Use a balanced count, such as `hi-lo`. Typed tags begin with the ace.
count-bad-step = { $text } is not a step of a spread. Write a true count up to 50 and its units up to 1,000, as in `2:2 3:4 4:8`, or just your smallest and largest bet, as in `1-8`.
count-repeated = The spread gives true count { $count } twice. Remove one.
count-bad-play = { $text } is not an index play, which needs a move, a hand, an up card and a count. Use `i18`, or plays such as `insure at 3, stand 16 v 10 at 0, hit 12 v 4 below 0`.
count-hit-at = A counter hits below an index, and not from it up. Write that play as { $play }.
count-many-plays = A list may have up to { $most } index plays. Leave out the rarest ones.
count-i18-needs-hi-lo = The indices of `i18` fit only `hi-lo`. For another count, list its own plays, as in `insure at 5, stand 16 v 10 at 0`.
count-needs-penetration = With a fresh shoe for each round there is nothing to count. Give a `penetration`, such as 75.
one-up-card = `dealer` is the dealer's one up card, such as `10` or `A`.
too-large = That is over the limit of { $limit } MiB. Send a smaller part.
either = Give `{ $first }` or `{ $second }`, not both.
needs = `{ $first }` needs `{ $second }` as well.
download-failed = The file could not be downloaded. Attach it again.
no-text-in-message = That message has no text that the bot is allowed to see. Copy its cards into { COMMAND("simulate") }.
one-job = Your last long command is still running. Try again when it has answered.
too-long = That takes more than the { $seconds } seconds that a command gets here. Try something smaller, or run it with `blackjack-bot simulate` on the command line, which has no time limit.
stopping = The bot is stopping, so that was cancelled. Ask again when it is back.
busy = The bot is busy. Nothing has changed: try again in a moment.
unreadable = Sorry, that request could not be read. Try again, or see { COMMAND("help") }.
fault = Sorry, something went wrong on our side. Nothing has changed: try again in a moment.
fault-unknown = Sorry, something went wrong on our side, and it is not known whether that went through. Look at { COMMAND("history") } or { COMMAND("balance") } before you try again; { COMMAND("blackjack") } shows an open hand.
damaged = Sorry, a stored record that this needs is damaged. Nothing has changed. Ask whoever runs the bot to look at its log.
called-off = Sorry, the record of hand #{ $id } was damaged, so the hand is called off and every stake on it is returned. Deal again with { COMMAND("blackjack") } or { COMMAND("table") }.
called-off-for-reset = A manager has reset balances, so hand #{ $id } is called off. Its stakes were returned first. Deal again with { COMMAND("blackjack") } or { COMMAND("table") }.

## The terminal

type-cards = Type or paste the cards, then press Ctrl-D.
play-welcome = Blackjack · { $rules } · Bet: { $bet }
play-draw = Draw a card? [y/h] hit, [n/s] stand{ $more }, [?] hint:
play-double = [d] double
play-split = [p] split
play-surrender = [r] surrender
play-insure = Insure? [y] yes, [n] no, [?] hint:
first-run = Welcome! The bot needs a token from Discord, which works as its password. You have to do this only once.
first-run-reset = Discord no longer takes the token in .env. It may have been reset.
first-run-read-only = The bot cannot save files in this folder. Start it in a folder of your own, such as a new one in your home folder.
first-run-steps =
    1. Open https://discord.com/developers/applications in your browser.
    2. Choose New Application and give it a name, or open the one that you have.
    3. Choose Bot on the left, then Reset Token, then Copy.
first-run-prompt = Paste the token, which stays hidden, and press Enter:
first-run-empty = Nothing was pasted. Try a right click in this window, or Ctrl+Shift+V. Ctrl+C quits.
first-run-checking = Got it. Checking it with Discord…
first-run-rejected = Discord rejected that token. Copy the one under Bot, and not the client secret or the public key. Paste it only once.
first-run-unchecked = The token could not be checked, so look at your connection and try again ({ $why }).
first-run-saved = The token works, and is saved in { $file }. Do not share that file.
welcome-operator =
    The bot is connected. To add it to your server, open this link:
    { $link }
    Then type /blackjack in a channel. People can play for as long as this program runs, and Ctrl+C stops it.
    The chips are kept in { $database }
press-enter = Press Enter to close.
play-resplit = Split the aces again? [p] split, [n/s] stand, [?] hint:
play-unclear = Please answer with one of the letters in brackets.
play-turns = The dealer turns over { $card }.
play-draws = The dealer draws { $card }.
play-money = Net: { $net } · Money: { $money }
play-again = Play again? [y/n]:
play-goodbye = Final money: { $money }

## Commands: each name, with its description

command-blackjack = blackjack
command-blackjack-about = Deal a hand of blackjack, or show your open one
command-hit = hit
command-hit-about = Take another card
command-stand = stand
command-stand-about = Take no more cards
command-double = double
command-double-about = Double your bet and take exactly one more card
command-split = split
command-split-about = Split a pair into two hands
command-surrender = surrender
command-surrender-about = Give up the hand for half your bet
command-insurance = insurance
command-insurance-about = Take or decline insurance against the dealer's ace
command-table = table
command-table-about = Open a table for up to seven players
command-contest = contest
command-contest-about = Open a contest: everyone starts with the same chips, and the most at the end wins
command-simulate = simulate
command-simulate-about = Play a strategy over a card list, or over shuffled shoes
command-odds = odds
command-odds-about = A hand's exact odds, or the strategy chart and house edge
command-drill = drill
command-drill-about = Practise close decisions and your own mistakes, without chips
command-challenge = challenge
command-challenge-about = Today's ten decisions, the same for everyone here
command-balance = balance
command-balance-about = Show a wallet
command-daily = daily
command-daily-about = Claim today's chips
command-give = give
command-give-about = Give chips to another player
command-stats = stats
command-stats-about = Results, skill and luck
command-history = history
command-history-about = Past hands and other changes to a wallet
command-leaderboard = leaderboard
command-leaderboard-about = The server's rankings
command-verify = verify
command-verify-about = Check a shuffle, see the commitment to your next hands, or set your seed
command-settings = settings
command-settings-about = Show or change this server's settings
command-adjust = adjust
command-adjust-about = Add chips to a wallet, or remove some
command-season = season
command-season-about = Reset every wallet and the rankings
command-balances = balances
command-balances-about = Get every wallet as CSV, or set balances from a file
command-freeze = freeze
command-freeze-about = Stop a player's bets, gifts and daily, or allow them again
command-log = log
command-log-about = The server's gifts and managers' actions
command-break = break
command-break-about = Bar yourself from betting here for some days
command-forget = forget
command-forget-about = Erase your data
command-help = help
command-help-about = How to play, and the rules in force
menu-simulate = Simulate cards
option-bet = bet
option-rules = rules
option-take = take
option-cards = cards
option-file = file
option-strategy = strategy
option-rounds = rounds
option-prize = prize
option-seed = seed
option-chart = chart
option-hand = hand
option-hand-id = hand
option-private = private
option-dealer = dealer
option-user = user
option-amount = amount
option-reason = reason
option-by = by
option-min-bet = min-bet
option-max-bet = max-bet
option-starting-balance = starting-balance
option-debt = debt
option-daily = daily
option-currency = currency
option-language = language
option-timezone = timezone
option-reset = reset
option-economy = economy
option-streak-bonus = streak-bonus
option-gift-limit = gift-limit
option-frozen = frozen
option-days = days
option-period = period
option-season = season
option-session = session
option-bankroll = bankroll
option-penetration = penetration
option-count = count
option-spread = spread
option-indices = indices
option-pace = pace
option-explain = explain
option-removed = removed
about-bet = Such as 10, 1k, half, 25% or all. By default 2
about-list-bet = The bet on each round. By default 2
about-rules = classic, casino, vegas or european, then any changes. Or shorthand: 6D H17 DAS
about-server-rules = The only rules dealt here, or "any" to let each player choose
about-take = True takes insurance, and False declines it
about-private = Only you see the message. The hand still shows in your history and the rankings
about-cards = Cards in draw order, such as 12 7 11 6 2 12
about-file = A text or CSV file of cards, up to 10 MiB
about-strategy = simple, dealer, never-bust, basic, best, or thresholds such as A,7-10:17 2-3:12 4-6:stand
about-rounds = Play this many rounds from shuffled shoes, up to 100 million
about-contest-rounds = How many rounds, from 3 to 30. By default 10
about-prize = For managers: chips for the winner's wallet, such as 500 or 2k
about-random-seed = With rounds: the same seed gives the same result
about-seed = A text of your own that goes into each shuffle
about-chart = A strategy chart as CSV, in the form that /odds gives
about-hand = Your cards, such as 10 6, or a hand, such as 16, soft 18 or 88
about-hand-id = A finished hand's number
about-dealer = The dealer's up card
about-user = Whose. By default your own
about-player = The player
about-gift = How many chips, as in 500, 2k or half
about-adjustment = Chips to add, as in 500 or 2k, or to remove, as in -500
about-reason = Why. It goes on record
about-by = What to rank by
about-min-bet = The smallest bet
about-max-bet = The largest bet
about-starting-balance = What a new wallet holds
about-debt = Whether wallets may go below 0
about-daily = The daily amount. 0 turns it off
about-currency = What chips are called: a word, an emoji, or "default"
about-language = One language for everyone, or each player's own
about-timezone = Where the day turns, such as Asia/Seoul
about-reset = Restore the default settings. Wallets stay as they are
about-economy = A set of figures that suit each other
about-streak-bonus = Added to the daily for each day of a streak, up to seven
about-gift-limit = What one player may receive in a day. 0 turns gifts off
about-frozen = False lifts the freeze
about-days = How many days, up to 365
about-period = Rank by the winnings of today, this week or the season
about-season = A past season's number
about-session = With rounds: how many rounds to forecast
about-bankroll = With rounds: the chips to lose, for the chance of ruin
about-penetration = With rounds: the percentage of each shoe that is dealt
about-count = With rounds: hi-lo, hi-opt-1, hi-opt-2, zen, omega-2, halves, or ten tags with the ace first
about-spread = With count: the units to bet from each true count, as in 2:2 3:4 4:8, or 1-8 for the best ramp
about-indices = With count: i18, or plays such as insure at 3, stand 16 v 10 at 0
about-pace = With rounds: how many rounds are played in an hour (100)
about-explain = Tell each round card by card. By default, for up to five rounds
about-removed = Cards that are gone from the shoe, such as 5 6 K
about-balance-file = A CSV, JSON or .xlsx file with user ids and their balances
means-classic = one deck, hit or stand
means-casino = every move
means-vegas = as in Las Vegas
means-european = no peek
means-any-rules = each player chooses
means-simple = hit up to a total that depends on the up card
means-dealer = play as the dealer does
means-never-bust = never risk going over 21
means-basic = the usual chart
means-best = the most that this list can win
means-thresholds = a total to stand on for each up card
means-utc = universal time
means-seoul = Seoul
means-new-york = New York
means-los-angeles = Los Angeles
means-london = London
