-- Chips are in tenths, times in Unix milliseconds. Guild 0 is a player's direct messages.
-- SERIAL_KEY stands for each database's own words for a rising id.

CREATE TABLE settings (
    guild BIGINT PRIMARY KEY,
    rules TEXT,
    min_bet BIGINT NOT NULL,
    max_bet BIGINT NOT NULL,
    starting_balance BIGINT NOT NULL,
    debt BIGINT NOT NULL,
    daily BIGINT NOT NULL,
    currency TEXT,
    language TEXT,
    timezone TEXT NOT NULL,
    season BIGINT NOT NULL
);

CREATE TABLE wallets (
    guild BIGINT NOT NULL,
    player BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    round BIGINT,
    next_secret TEXT NOT NULL,
    seed_text TEXT,
    rules TEXT NOT NULL,
    daily_at BIGINT,
    winnings BIGINT,
    ranked_decisions BIGINT NOT NULL,
    ranked_cost DOUBLE PRECISION NOT NULL,
    skill DOUBLE PRECISION,
    tally TEXT NOT NULL,
    PRIMARY KEY (player, guild)
);
CREATE INDEX wallets_by_balance ON wallets (guild, balance DESC, player);
CREATE INDEX wallets_by_winnings ON wallets (guild, winnings DESC, player) WHERE winnings IS NOT NULL;
CREATE INDEX wallets_by_skill ON wallets (guild, skill DESC, player) WHERE skill IS NOT NULL;

CREATE TABLE ledger (
    id SERIAL_KEY,
    guild BIGINT NOT NULL,
    player BIGINT NOT NULL,
    kind TEXT NOT NULL,
    amount BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    round BIGINT,
    other BIGINT,
    reason TEXT,
    at BIGINT NOT NULL
);
CREATE INDEX ledger_by_player ON ledger (player, guild, id);
CREATE INDEX ledger_by_other ON ledger (other) WHERE other IS NOT NULL;

CREATE TABLE rounds (
    id SERIAL_KEY,
    guild BIGINT NOT NULL,
    rules TEXT NOT NULL,
    cards TEXT NOT NULL,
    secret TEXT NOT NULL,
    seed TEXT NOT NULL,
    debt BIGINT NOT NULL,
    stage TEXT NOT NULL,
    version BIGINT NOT NULL,
    repeated BIGINT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX rounds_under_way ON rounds (id) WHERE stage <> 'done';

CREATE TABLE seats (
    round BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    guild BIGINT NOT NULL,
    player BIGINT,
    bet BIGINT NOT NULL,
    moves TEXT NOT NULL,
    net BIGINT,
    seed TEXT NOT NULL,
    helped BIGINT NOT NULL,
    judgements TEXT NOT NULL,
    number BIGINT,
    running BIGINT,
    PRIMARY KEY (round, seat)
);
CREATE INDEX seats_by_player ON seats (player, guild, number) WHERE number IS NOT NULL;

CREATE TABLE shared_tables (
    round BIGINT PRIMARY KEY,
    guild BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    message BIGINT,
    language TEXT NOT NULL,
    bet BIGINT NOT NULL,
    deadline BIGINT
);
CREATE INDEX shared_tables_by_deadline ON shared_tables (deadline) WHERE deadline IS NOT NULL;

CREATE TABLE erased (
    hash TEXT PRIMARY KEY,
    balance BIGINT NOT NULL,
    daily_at BIGINT,
    at BIGINT NOT NULL
);

-- The interactions of the last hour, so that a repeat is known.
CREATE TABLE events (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL
);
