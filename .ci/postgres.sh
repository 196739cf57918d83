# Source this with a new folder's path. It starts PostgreSQL there, on loopback, with a password and a self-signed
# certificate, and a PgBouncer with default settings before it. It exports TEST_POSTGRES_URL, TEST_PGBOUNCER_URL and
# TEST_PG_CTL. Stop them with: sh -c "$TEST_PG_CTL stop"; kill "$(cat FOLDER/pgbouncer.pid)"

if ! ls /usr/lib/postgresql/*/bin/initdb /usr/sbin/pgbouncer >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql pgbouncer openssl
fi
pg_bin=$(ls -d /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }
pg_port=$(free_port)
pg_password=$(openssl rand -hex 12)

mkdir -p "$1"
echo "$pg_password" >"$1/password"
openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -keyout "$1/key" -out "$1/cert" 2>/dev/null
# PostgreSQL refuses to run as root.
as_owner="env -C /"
if [ "$(id -u)" = 0 ]; then
  chown -R postgres "$1"
  as_owner="$as_owner runuser -u postgres --"
fi

$as_owner "$pg_bin/initdb" -D "$1/data" -U postgres -A scram-sha-256 --pwfile "$1/password" -E UTF8 --locale C >/dev/null
cat >>"$1/data/postgresql.conf" <<CONF
listen_addresses = '127.0.0.1'
port = $pg_port
unix_socket_directories = ''
max_connections = 300
ssl = on
ssl_cert_file = '$1/cert'
ssl_key_file = '$1/key'
CONF

export TEST_PG_CTL="$as_owner $pg_bin/pg_ctl --silent --wait -D $1/data -l $1/log"
export TEST_POSTGRES_URL="postgres://postgres:$pg_password@127.0.0.1:$pg_port"
sh -c "$TEST_PG_CTL start"

bouncer_port=$(free_port)
echo "\"postgres\" \"$pg_password\"" >"$1/users"
cat >"$1/pgbouncer.ini" <<CONF
[databases]
in_transaction_mode = host=127.0.0.1 port=$pg_port dbname=postgres pool_mode=transaction
* = host=127.0.0.1 port=$pg_port
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $bouncer_port
unix_socket_dir =
auth_file = $1/users
logfile = $1/pgbouncer.log
pidfile = $1/pgbouncer.pid
CONF
chmod a+r "$1/users" "$1/pgbouncer.ini"
$as_owner /usr/sbin/pgbouncer --quiet --daemon "$1/pgbouncer.ini"
export TEST_PGBOUNCER_URL="postgres://postgres:$pg_password@127.0.0.1:$bouncer_port"
