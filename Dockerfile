FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock i18n.toml ./
COPY src src
COPY benches benches
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN useradd --system --home-dir /data --create-home blackjack
COPY --from=build /src/target/release/blackjack-bot /usr/local/bin/
USER blackjack
WORKDIR /data
VOLUME /data
ENTRYPOINT ["blackjack-bot"]
