//! PostgreSQL as hosts have it: hanging, behind a pooler, or in an old encoding.

use std::net::TcpListener;
use std::sync::Arc;
use std::{fs, thread};

use postgres::{Client, NoTls, SimpleQueryMessage};

use crate::support::bouncer::{Bouncer, SESSIONS};
use crate::support::cluster::Cluster;
use crate::support::database::Database;
use crate::support::games::CLASSIC;
use crate::support::relay::Relay;
use crate::support::server::{Server, UNLIMITED, can_serve};

#[test]
fn a_server_that_never_answers_ends_the_start_or_is_passed_over() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = silent.local_addr().unwrap().port();
    let url = database.through(port);
    thread::scope(|scope| {
        for args in [&["serve", "--listen", "127.0.0.1:0"][..], &["admin", "boards"]] {
            let (database, url) = (&database, &url);
            scope.spawn(move || {
                let output = database.gezi(args).args(["--db", url]).output().unwrap();
                let message = String::from_utf8(output.stderr).unwrap();
                assert!(output.status.code() == Some(2) && message.contains("no answer within 5 seconds"), "{message}");
            });
        }
        let both = database.location.replace('@', &format!("@127.0.0.1:{port},")) + "?connect_timeout=2";
        Server::with(&database, UNLIMITED, &["--db", &both]).player("Ann");
    });
}

#[test]
fn sessions_that_hang_are_logged_and_replaced() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let relay = Relay::to(database.cluster().port);
    let server = Server::with(&database, UNLIMITED, &["--db", &database.through(relay.port)]);
    let mut ann = server.player("Ann");
    let score = ann.play(CLASSIC, 10);
    relay.hang_open_connections();
    // Each connection may cost one request.
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert!((0..5).any(|_| server.visitor().watch(&score).status == 200)));
        }
        assert!((0..4).any(|_| server.visitor().post("players", serde_json::json!({"name": "Bo"})).status == 201));
    });
    ann.play(CLASSIC, 20);
    let log = fs::read_to_string(database.path("log")).unwrap();
    assert!(log.contains("connecting to the database anew") && log.contains("no answer within 9 seconds"), "{log}");
}

#[test]
fn behind_pgbouncer_all_works_and_nothing_leaks() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let Some(bouncer) = Bouncer::before(database.cluster()) else { return };
    let url = database.through(bouncer.port);
    let state_of_every_session = || {
        let mut clients: Vec<_> = (0..SESSIONS).map(|_| Client::connect(&url, NoTls).unwrap()).collect();
        let ask = "BEGIN; SELECT name FROM pg_prepared_statements; SELECT name || setting FROM pg_settings";
        let answers = clients.iter_mut().flat_map(|client| client.simple_query(ask).unwrap());
        let rows = answers.filter_map(|answer| match answer {
            SimpleQueryMessage::Row(row) => row.get(0).map(String::from),
            _ => None,
        });
        let state: Vec<_> = rows.collect();
        clients.iter_mut().for_each(|client| client.batch_execute("COMMIT").unwrap());
        state
    };
    let before = state_of_every_session();
    let servers = [(); 2].map(|()| Server::with(&database, UNLIMITED, &["--db", &url]));
    thread::scope(|scope| {
        for server in servers.iter().cycle().take(8) {
            scope.spawn(move || {
                let mut player = server.player("小明");
                for moves in 1..=5 {
                    let score = player.play(CLASSIC, moves);
                    player.watch(&score).is(200);
                    player.get("/healthz").is(200);
                }
            });
        }
    });
    assert_eq!(servers[0].visitor().page(CLASSIC)["total"], 8);
    assert!(database.admin(&["--db", &url, "verify"]).contains("all 40"));
    for order in [&["backup", "copy.db"][..], &["hide", "1"], &["export", CLASSIC]] {
        database.admin(&[&["--db", &url], order].concat());
    }
    assert_eq!(state_of_every_session(), before);
}

#[test]
fn without_a_pooler_statements_are_prepared() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    let url = format!("{}?options=-c%20log_statement%3Dall", database.location);
    Server::with(&database, UNLIMITED, &["--db", &url]).player("Ann");
    let log = fs::read_to_string(database.cluster().file("log")).unwrap();
    assert!(log.lines().any(|line| line.contains("execute s") && line.contains("INSERT INTO players")), "{log}");
}

#[test]
fn a_database_that_cannot_hold_every_name_is_refused() {
    let Some(database) = can_serve().then(Database::postgres).flatten() else { return };
    for encoding in ["LATIN1", "SQL_ASCII"] {
        database.sql(&format!("CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0"));
    }
    let url = |name| database.cluster().url(name);
    let output = database.gezi(&["serve", "--listen", "127.0.0.1:0", "--db", &url("latin1")]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && message.contains("LATIN1") && message.contains("UTF8"), "{message}");
    let server = Server::with(&database, UNLIMITED, &["--db", &url("sql_ascii")]);
    assert_eq!(server.player("小明").get("players/me").is(200)["name"], "小明");
}

/// A cluster of its own, with leaderboards and these certificates. `own` signs itself, as in PostgreSQL's manual.
/// `authority` signs `signed` and `client`, `stranger` signs nothing, and `expired` is like `own`.
fn with_certificates() -> Option<Database> {
    let database = Database::within(Arc::new(can_serve().then(|| Cluster::new(false))??));
    Server::start(&database);
    database.cluster().shell(
        r#"make() { name=$1; subject=$2; shift 2; openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 \
            -subj "/CN=$subject" -keyout $name.key -out $name.crt "$@"; }
        sign="-CA authority.crt -CAkey authority.key -addext basicConstraints=CA:FALSE"
        make own right.test; make authority authority; make stranger stranger; make client gezi $sign
        make signed wrong.test $sign -addext subjectAltName=DNS:right.test
        cp own.key expired.key
        openssl req -new -key own.key -subj /CN=right.test | openssl x509 -req -signkey own.key -days -1 -out expired.crt"#,
    );
    Some(database)
}

fn restart(cluster: &Cluster, certificate: &str, rules: &str) {
    cluster.stop();
    cluster.shell(&format!(
        "cp {certificate}.crt data/server.crt; cp {certificate}.key data/server.key; chmod 600 data/server.key
        echo \"ssl = on\nssl_ca_file = '../authority.crt'\" >> data/postgresql.conf
        echo 'host postgres all 127.0.0.1/32 trust\n{rules}' > data/pg_hba.conf"
    ));
    cluster.start();
}

/// Each case has keys, in which `@` is the cluster's folder, and a part of the error unless they get in.
#[track_caller]
fn check(database: &Database, variables: &[(&str, &str)], cases: &[(&str, Option<&str>)]) {
    let (cluster, name) = (database.cluster(), database.location.rsplit('/').next().unwrap());
    let expand = |text: &str| text.replace('@', cluster.file("").to_str().unwrap());
    for (keys, error) in cases {
        let address = format!("host=right.test hostaddr=127.0.0.1 port={} user=gezi dbname={name} ", cluster.port);
        let mut command = database.gezi(&["admin", "boards", "--db", &(address + &expand(keys))]);
        command.env("SSL_CERT_FILE", cluster.file("stranger.crt"));
        let output = command.envs(variables.iter().map(|(name, value)| (name, expand(value)))).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(if error.is_some() { 2 } else { 0 }), "{keys}: {message}");
        assert!(message.contains(error.unwrap_or("")) && !message.contains("sesame"), "{keys}: {message}");
    }
}

#[test]
fn each_sslmode_checks_what_it_promises() {
    let Some(database) = with_certificates() else { return };
    let (untrusted, misnamed) = (Some("invalid peer certificate"), Some("not valid for name"));
    check(&database, &[], &[("", None), ("sslmode=require", Some("does not support TLS"))]);

    restart(database.cluster(), "signed", "hostssl all all 127.0.0.1/32 trust");
    let cases = [
        ("", None),
        ("sslmode=allow", None),
        ("sslmode=disable", Some("no encryption")),
        ("sslmode=require", untrusted),
        ("sslmode=require sslrootcert=@authority.crt", None),
        ("sslmode=require sslrootcert=@authority.crt host=wrong.test", misnamed),
        ("sslmode=verify-ca sslrootcert=@authority.crt host=wrong.test", None),
        ("sslmode=verify-ca sslrootcert=@stranger.crt", untrusted),
        ("sslmode=verify-ca sslrootcert=system", Some("verify-full")),
        ("sslmode=verify-full sslrootcert=@authority.crt", None),
        ("sslmode=verify-full sslrootcert=@authority.crt host=wrong.test", misnamed),
        ("sslmode=verify-full sslrootcert=@missing.crt", Some("missing.crt")),
        ("sslrootcert=system", untrusted),
    ];
    check(&database, &[], &cases);
    let cases =
        [("sslmode=require", None), ("sslmode=require host=wrong.test", misnamed), ("sslrootcert=system", None)];
    check(&database, &[("SSL_CERT_FILE", "@authority.crt")], &cases);
    check(&database, &[("PGSSLMODE", "verify-full")], &[("", untrusted), ("sslmode=prefer", None)]);
    let root = database.cluster().file("authority.crt");
    let url = format!("{}?sslmode=verify-ca&sslrootcert={}", database.location, root.display());
    Server::with(&database, UNLIMITED, &["--db", &url]).player("Ann").play(CLASSIC, 10);

    restart(database.cluster(), "own", "hostssl all all 127.0.0.1/32 trust");
    let cases = [
        ("", None),
        ("sslmode=require", untrusted),
        ("sslmode=verify-full sslrootcert=@own.crt", None),
        ("sslmode=verify-full sslrootcert=@own.crt host=wrong.test", misnamed),
        ("sslmode=verify-ca sslrootcert=@authority.crt", untrusted),
    ];
    check(&database, &[], &cases);

    restart(database.cluster(), "expired", "hostssl all all 127.0.0.1/32 trust");
    check(&database, &[], &[("", None), ("sslmode=verify-full sslrootcert=@expired.crt", Some("Expired"))]);

    restart(database.cluster(), "own", "hostnossl all all 127.0.0.1/32 trust");
    check(&database, &[], &[("", None), ("sslmode=verify-ca sslrootcert=@own.crt", Some("SSL encryption"))]);
}

#[test]
fn a_password_or_a_certificate_is_found_where_libpq_looks() {
    let Some(database) = with_certificates() else { return };
    database.sql("ALTER ROLE gezi PASSWORD 'open sesame'");
    restart(database.cluster(), "signed", "hostssl all all 127.0.0.1/32 scram-sha-256");
    let refused = Some("password authentication failed");
    let cases =
        [("password='open sesame' channel_binding=require application_name=club", None), ("password=sesame", refused)];
    check(&database, &[], &cases);
    check(&database, &[("PGPASSWORD", "open sesame")], &[("", None), ("password=sesame", refused)]);
    database
        .cluster()
        .shell("echo 'right.test:*:*:gezi:open sesame' | tee open > .pgpass; chmod 644 open; chmod 600 .pgpass");
    check(&database, &[("HOME", "@")], &[("", None), ("passfile=@open", Some("password missing"))]);

    restart(database.cluster(), "signed", "hostssl all all 127.0.0.1/32 cert");
    check(&database, &[], &[("sslcert=@client.crt sslkey=@client.key", None), ("", Some("client certificate"))]);
}
