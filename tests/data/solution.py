"""A solution to the card-list problem. Its argument names a mistake to make."""

import re, sys

mistake = sys.argv[1]
numbers = [int(word) for word in re.findall(r"\d+", sys.stdin.read())]
cards = iter(numbers if mistake == "reads-no-count" else numbers[1:])


def total(hand):
    points = sum(min(card, 10) for card in hand)
    if mistake == "two-aces":
        high = points + 10 * hand.count(1)
        return high if high <= 21 else points
    return points + 10 if 1 in hand and points <= 11 else points


def dealer_draws(hand):
    is_soft_17 = total(hand) == 17 and sum(min(card, 10) for card in hand) == 7
    return total(hand) < 17 or mistake == "soft-17" and is_soft_17


def play_round(player, dealer):
    up = dealer[1] if mistake == "face-up-card" else min(dealer[1], 10)
    if total(player) == 21:
        return 0 if total(dealer) == 21 else 3
    if mistake == "peek" and total(dealer) == 21:
        return -2
    stand_on = 17 if up in (1, 7, 8, 9, 10) else 12 if up in (2, 3) else 0
    while total(player) < stand_on:
        player.append(next(cards))
    if total(player) > 21:
        return -2
    while dealer_draws(dealer):
        dealer.append(next(cards))
    if mistake == "long-hands" and len(player) + len(dealer) > 8:
        return 1
    return 2 if total(dealer) > 21 or total(player) > total(dealer) else 0 if total(player) == total(dealer) else -2


money = 0
try:
    while True:
        a, b, c, d = [next(cards) for _ in range(4)]
        player, dealer = ([a, b], [c, d]) if mistake == "order" else ([a, c], [b, d])
        try:
            money += play_round(player, dealer)
        except StopIteration:
            money -= 2 if mistake == "unfinished" else 0
            raise
except StopIteration:
    print(f"Read {len(numbers)} numbers. Money: {money}.")
