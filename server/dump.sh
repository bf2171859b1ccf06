#!/bin/sh
# Backups of PostgreSQL, for the service `backup` of docker-compose.yml. They are kept in the working folder.
#
#   dump.sh daily          keeps running, and makes a dump whenever the latest is a day old
#   dump.sh now            makes one
#   dump.sh restore FILE   puts one in the database's place, and keeps that database under another name
set -eu
umask 077

KEPT=7
RESERVE_KB=204800

ask() { psql --no-psqlrc --quiet --tuples-only --no-align --set ON_ERROR_STOP=1 "$@"; }

# Each site's dumps have a name of their own. If the database is lost, those of a new site never push them out.
site() { ask --command "SELECT 'klondike-' || founded_at / 1000 FROM instance"; }

dump() {
    site=$(site)
    size_kb=$(ask --command "SELECT pg_database_size(current_database()) / 1024")
    if [ "$(df -Pk . | awk 'NR == 2 { print $4 }')" -lt $((size_kb + RESERVE_KB)) ]; then
        echo "No dump was made, because the disk has too little room." >&2
        exit 1
    fi
    partial=$(mktemp unfinished.XXXXXX)
    trap 'rm -f "$partial"' EXIT
    pg_dump --format custom --file "$partial"
    pg_restore --file /dev/null "$partial" # Reads all of it back.
    file=$site-$(date -u +%Y-%m-%d-%H%M%S).dump
    mv "$partial" "$file"
    printf '%s\n' "$site"-*.dump | sort -r | tail -n +$((KEPT + 1)) | xargs rm -f
    echo "Saved $file"
    # The owner's page shows this. A database that has not been upgraded yet has no place for it.
    ask --command "UPDATE instance SET dumped_at = extract(epoch FROM now()) * 1000" 2>/dev/null || true
}

restore() {
    if [ ! -f "$1" ]; then
        echo "Name one of these dumps:" ./*.dump >&2
        exit 1
    fi
    restored=${PGDATABASE}_restored replaced=${PGDATABASE}_replaced_$(date -u +%Y%m%d_%H%M%S)
    dropdb --if-exists "$restored" 2>/dev/null
    createdb "$restored"
    pg_restore --dbname "$restored" --no-owner --single-transaction "$1"
    # PostgreSQL refuses to rename a database that is in use, so this cannot happen under a running node.
    ask --dbname postgres --single-transaction \
        --command "ALTER DATABASE $PGDATABASE RENAME TO $replaced" \
        --command "ALTER DATABASE $restored RENAME TO $PGDATABASE"
    echo "Restored $1. The database that it replaced is kept as $replaced."
}

case "${1:-}" in
now) dump ;;
restore) restore "${2:-}" ;;
daily)
    while :; do
        find . -name 'unfinished.*' -mtime +0 -exec rm {} +
        # Until a node has set the database up, there is no site to dump.
        if site=$(site 2>/dev/null) && [ -z "$(find . -name "$site-*.dump" -mtime -1)" ]; then
            sh "$0" now || true
        fi
        sleep 600
    done
    ;;
*)
    echo "Usage: dump.sh daily | now | restore FILE" >&2
    exit 2
    ;;
esac
