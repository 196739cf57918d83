-- Format 2: versions that guard each write, seasons that begin with one row, erasure in slices, and tables that last.
-- format_one.rs fills the new columns of the rows that are there.

ALTER TABLE meta ADD COLUMN next_round BIGINT NOT NULL DEFAULT 1;
ALTER TABLE meta ADD COLUMN alive_at BIGINT;
UPDATE meta SET alive_at = (SELECT MAX(at) FROM events);

ALTER TABLE events ADD COLUMN attempt BIGINT;

-- A format 1 bot writes without versions. It reads this column before every write, so the new name stops one that was
-- left running.
ALTER TABLE settings RENAME COLUMN season TO current_season;
ALTER TABLE settings ADD COLUMN season_balance BIGINT NOT NULL DEFAULT 0;
ALTER TABLE settings ADD COLUMN season_by BIGINT;
ALTER TABLE settings ADD COLUMN season_at BIGINT;
ALTER TABLE settings ADD COLUMN usual_rules TEXT NOT NULL DEFAULT 'classic';
ALTER TABLE settings ADD COLUMN streak_bonus BIGINT NOT NULL DEFAULT 0;
ALTER TABLE settings ADD COLUMN gift_limit BIGINT;
ALTER TABLE settings ADD COLUMN balance_file BIGINT;
ALTER TABLE settings ADD COLUMN version BIGINT NOT NULL DEFAULT 1;

ALTER TABLE wallets ADD COLUMN season BIGINT NOT NULL DEFAULT 1;
ALTER TABLE wallets ADD COLUMN staked BIGINT NOT NULL DEFAULT 0 CHECK (staked = 0 OR staked > 0 AND round IS NOT NULL);
ALTER TABLE wallets ADD COLUMN secret_renewed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN name TEXT;
ALTER TABLE wallets ADD COLUMN chose_rules BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN daily_streak BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN gift_day BIGINT;
ALTER TABLE wallets ADD COLUMN gifts_received BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN day BIGINT;
ALTER TABLE wallets ADD COLUMN day_winnings BIGINT;
ALTER TABLE wallets ADD COLUMN week BIGINT;
ALTER TABLE wallets ADD COLUMN week_winnings BIGINT;
ALTER TABLE wallets ADD COLUMN frozen BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN break_until BIGINT;
ALTER TABLE wallets ADD COLUMN practice TEXT;
ALTER TABLE wallets ADD COLUMN challenge_day BIGINT;
ALTER TABLE wallets ADD COLUMN challenge_score DOUBLE PRECISION;
ALTER TABLE wallets ADD COLUMN version BIGINT NOT NULL DEFAULT 1;
DROP INDEX wallets_by_balance;
DROP INDEX wallets_by_winnings;
DROP INDEX wallets_by_skill;
CREATE INDEX wallets_by_balance ON wallets (guild, season, balance DESC, player);
CREATE INDEX wallets_by_winnings ON wallets (guild, season, winnings DESC, player) WHERE winnings IS NOT NULL;
CREATE INDEX wallets_by_skill ON wallets (guild, season, skill DESC, player) WHERE skill IS NOT NULL;
CREATE INDEX wallets_by_day ON wallets (guild, day, day_winnings DESC, player) WHERE day_winnings IS NOT NULL;
CREATE INDEX wallets_by_week ON wallets (guild, week, week_winnings DESC, player) WHERE week_winnings IS NOT NULL;
CREATE INDEX wallets_by_challenge ON wallets (guild, challenge_day, challenge_score DESC, player)
    WHERE challenge_score IS NOT NULL;
CREATE INDEX wallets_frozen ON wallets (guild, player) WHERE frozen = 1;

ALTER TABLE erased ADD COLUMN frozen BIGINT NOT NULL DEFAULT 0;
ALTER TABLE erased ADD COLUMN break_until BIGINT;
ALTER TABLE erased ADD COLUMN challenge_day BIGINT;
ALTER TABLE erased ADD COLUMN gift_day BIGINT;
ALTER TABLE erased ADD COLUMN gifts_received BIGINT NOT NULL DEFAULT 0;

-- Entries of format 1 have no season. Some of their payouts are negative, and they stay on record.
ALTER TABLE ledger ADD COLUMN season BIGINT CHECK (season IS NULL OR CASE
    WHEN kind = 'stake' THEN amount < 0 AND round IS NOT NULL
    WHEN kind IN ('payout', 'refund', 'correction') THEN amount >= 0 AND round IS NOT NULL
    ELSE round IS NULL
END);
CREATE INDEX ledger_dailies ON ledger (guild, at) WHERE kind = 'daily';

ALTER TABLE rounds ADD COLUMN secret_renewed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN move_order TEXT NOT NULL DEFAULT '[]';
ALTER TABLE rounds ADD COLUMN next_round BIGINT;
ALTER TABLE rounds ADD COLUMN sitting TEXT;

ALTER TABLE seats ADD COLUMN position BIGINT;

ALTER TABLE shared_tables ADD COLUMN seconds BIGINT NOT NULL DEFAULT 0;
ALTER TABLE shared_tables ADD COLUMN members TEXT NOT NULL DEFAULT '[]';
ALTER TABLE shared_tables ADD COLUMN first_round BIGINT;
ALTER TABLE shared_tables ADD COLUMN previous_round BIGINT;

CREATE TABLE standings (
    guild BIGINT NOT NULL,
    player BIGINT NOT NULL,
    season BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    winnings BIGINT,
    skill DOUBLE PRECISION,
    PRIMARY KEY (player, guild, season)
);
CREATE INDEX standings_by_balance ON standings (guild, season, balance DESC, player);
CREATE INDEX standings_by_winnings ON standings (guild, season, winnings DESC, player) WHERE winnings IS NOT NULL;
CREATE INDEX standings_by_skill ON standings (guild, season, skill DESC, player) WHERE skill IS NOT NULL;

CREATE TABLE log (
    id SERIAL_KEY,
    guild BIGINT NOT NULL,
    kind TEXT NOT NULL,
    actor BIGINT,
    actor_name TEXT,
    target BIGINT,
    amount BIGINT,
    detail TEXT,
    at BIGINT NOT NULL
);
CREATE INDEX log_by_guild ON log (guild, id);
CREATE INDEX log_by_actor ON log (actor);
CREATE INDEX log_by_target ON log (target);

CREATE TABLE new_balances (
    file BIGINT NOT NULL,
    player BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    manager BIGINT,
    at BIGINT NOT NULL,
    PRIMARY KEY (file, player)
);

CREATE TABLE mistakes (
    player BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    hand TEXT NOT NULL,
    up BIGINT NOT NULL,
    best TEXT NOT NULL,
    times BIGINT NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    unlearned BIGINT NOT NULL,
    PRIMARY KEY (player, guild, hand, up)
);

CREATE TABLE erasures (
    player BIGINT PRIMARY KEY,
    guilds TEXT NOT NULL,
    version BIGINT NOT NULL
);
