//! A thousand visitors load the site at once. `GEZI_BIN` names another build of `gezi` to measure.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, ExitCode, Stdio};
use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const CONNECTIONS: usize = 1000;
const MAX_MEGABYTES: f64 = 50.0;
const PATIENCE: Duration = Duration::from_secs(30);

struct Visitor(BufReader<TcpStream>);

impl Visitor {
    fn connect(address: &str) -> io::Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(Visitor(BufReader::new(stream)))
    }

    fn get(&mut self, path: &str, encoding: &str) -> io::Result<Vec<u8>> {
        let request = format!("GET /{path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: {encoding}\r\n\r\n");
        self.0.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while self.0.read_line(&mut head)? > "\r\n".len() {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let length = length.filter(|_| head.starts_with("HTTP/1.1 200")).ok_or_else(|| io::Error::other(head))?;
        let mut body = vec![0; length];
        self.0.read_exact(&mut body)?;
        Ok(body)
    }
}

/// The entry page and the files that it has a browser fetch, each with its content in brotli.
fn first_download(address: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut visitor = Visitor::connect(address)?;
    let page = String::from_utf8_lossy(&visitor.get("", "identity")?).into_owned();
    let is_for_later =
        |line: &str| ["application/json", "apple-touch-icon", "weights"].iter().any(|mark| line.contains(mark));
    let tags = page.lines().filter(|line| !is_for_later(line));
    let assets = tags.flat_map(|line| line.split('"')).filter(|value| value.starts_with("assets/"));
    assets.chain([""]).map(|path| Ok((path.into(), visitor.get(path, "br")?))).collect()
}

/// No visitor asks before all are connected, or leaves before all are served.
fn visit(address: &str, files: &[(String, Vec<u8>)], everybody: &Barrier) -> io::Result<()> {
    let mut visitor = Visitor::connect(address);
    everybody.wait();
    let loaded = visitor.as_mut().map_or(Ok(()), |visitor| {
        files.iter().try_for_each(|(path, content)| match visitor.get(path, "br")? == *content {
            true => Ok(()),
            false => Err(io::Error::other(format!("/{path} differs"))),
        })
    });
    everybody.wait();
    visitor.and(loaded)
}

fn measure(address: &str, server_id: u32) -> io::Result<bool> {
    let files = first_download(address)?;
    let (everybody, start) = (Barrier::new(CONNECTIONS), Instant::now());
    let errors: Vec<_> = thread::scope(|scope| {
        let visits: Vec<_> = (0..CONNECTIONS).map(|_| scope.spawn(|| visit(address, &files, &everybody))).collect();
        visits.into_iter().filter_map(|visit| visit.join().expect("a visit does not panic").err()).collect()
    });
    let seconds = start.elapsed().as_secs_f64();
    let kilobytes = files.iter().map(|(_, content)| content.len()).sum::<usize>() / 1000;
    println!("{CONNECTIONS} connections, each loading {} files of {kilobytes} kB in all: {seconds:.1} s", files.len());
    println!("errors: {} (target: 0)", errors.len());
    errors.iter().take(3).for_each(|error| println!("  {error}"));
    let megabytes = peak_megabytes(server_id);
    match megabytes {
        Some(megabytes) => println!("the server's peak memory: {megabytes:.0} MB (target: under {MAX_MEGABYTES})"),
        None => println!("the server's peak memory: skipped, since it is measured only on Linux"),
    }
    Ok(errors.is_empty() && megabytes.map_or(!cfg!(target_os = "linux"), |megabytes| megabytes < MAX_MEGABYTES))
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn main() -> io::Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let mut server = Command::new(env::var_os("GEZI_BIN").unwrap_or(env!("CARGO_BIN_EXE_gezi").into()))
        .args(["serve", "--listen", "127.0.0.1:0", "--log", "info"])
        .env("GEZI_DB", folder.path().join("gezi.db"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let greeting = server.stdout.as_mut().and_then(|output| BufReader::new(output).lines().next()?.ok());
    let passed = match greeting.as_deref().and_then(|line| line.split_once("http://")) {
        Some((_, address)) => measure(address.trim_end_matches('/'), server.id()),
        None => Err(io::Error::other("`gezi serve` did not start. Run it to see why")),
    };
    server.kill()?;
    server.wait()?;
    Ok(if passed? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
