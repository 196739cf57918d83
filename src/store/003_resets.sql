-- Format 3: a season, a file of balances and an erasure are each one transaction, so nothing is left to finish later.
-- format_two.rs finishes the files and erasures that were under way, and fills the new columns.

-- The wallets that had yet to enter their server's season. In format 1 there are none, and no season has a time.
INSERT INTO standings (guild, player, season, balance, winnings, skill)
SELECT guild, player, season, balance, winnings, skill FROM wallets JOIN settings USING (guild)
WHERE season < current_season AND season_at IS NOT NULL
ON CONFLICT DO NOTHING;

INSERT INTO ledger (guild, player, kind, amount, balance, other, at, season)
SELECT guild, player, 'season', season_balance - staked - balance, season_balance - staked, season_by, season_at,
    current_season
FROM wallets JOIN settings USING (guild)
WHERE season < current_season AND season_at IS NOT NULL AND balance <> season_balance - staked
ORDER BY player, guild;

UPDATE wallets SET season = current_season, balance = season_balance - staked, winnings = NULLIF(-staked, 0),
    ranked_decisions = 0, ranked_cost = 0, skill = NULL, day = NULL, day_winnings = NULL, week = NULL, week_winnings = NULL,
    version = wallets.version + 1
FROM settings WHERE settings.guild = wallets.guild AND season < current_season AND season_at IS NOT NULL;

ALTER TABLE settings DROP COLUMN season_balance;
ALTER TABLE settings DROP COLUMN season_by;
ALTER TABLE settings DROP COLUMN season_at;
ALTER TABLE settings DROP COLUMN balance_file;
DROP TABLE erasures;

ALTER TABLE erased ADD COLUMN guild BIGINT;
ALTER TABLE erased ADD COLUMN scores TEXT;

ALTER TABLE wallets ADD COLUMN is_ranked BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN seen_at BIGINT NOT NULL DEFAULT 0;
DROP INDEX wallets_by_balance;
DROP INDEX wallets_by_winnings;
DROP INDEX wallets_by_skill;
CREATE INDEX wallets_by_balance ON wallets (guild, is_ranked, balance DESC, player, seen_at);
CREATE INDEX wallets_by_winnings ON wallets (guild, is_ranked, winnings DESC, player, seen_at) WHERE winnings IS NOT NULL;
CREATE INDEX wallets_by_skill ON wallets (guild, is_ranked, skill DESC, player, seen_at) WHERE skill IS NOT NULL;

ALTER TABLE seats ADD COLUMN has_asked BIGINT NOT NULL DEFAULT 0;

DROP INDEX wallets_by_challenge;
ALTER TABLE wallets DROP COLUMN challenge_score;
ALTER TABLE wallets ADD COLUMN challenge TEXT;
CREATE INDEX wallets_by_challenge ON wallets (guild, challenge_day) WHERE challenge IS NOT NULL;

-- The secret that was promised for a player's next hand becomes a chain of one.
ALTER TABLE wallets RENAME COLUMN next_secret TO last_secret;
ALTER TABLE wallets ADD COLUMN secrets_left BIGINT NOT NULL DEFAULT 1;
ALTER TABLE wallets ADD COLUMN solo_hands BIGINT NOT NULL DEFAULT 0;

ALTER TABLE shared_tables ADD COLUMN round_number BIGINT NOT NULL DEFAULT 1;
CREATE INDEX shared_tables_by_first_round ON shared_tables (first_round) WHERE first_round IS NOT NULL;
ALTER TABLE shared_tables ADD COLUMN contest TEXT;
