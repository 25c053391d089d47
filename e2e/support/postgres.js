import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";

const DEBIAN = "/usr/lib/postgresql";
/** Standard input ends when this process does, however that comes about, so no cluster outlives it. */
const JANITOR = `trap '' INT TERM; read -r _; "$0" stop -D "$1/data" -m immediate; rm -rf "$1"`;

/** The folder of PostgreSQL's programs, if it is installed. */
export const POSTGRES = [
  ...process.env.PATH.split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN) : []).map((version) => join(DEBIAN, version, "bin")),
].find((folder) => existsSync(join(folder, "initdb")));

/** PostgreSQL refuses to run as root. */
function asOwner() {
  const id = (kind) => Number(execFileSync("id", [kind, "postgres"]));
  return { cwd: "/", ...(process.getuid() === 0 && { uid: id("-u"), gid: id("-g") }) };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a temporary cluster on loopback. */
export async function startPostgres() {
  if (!POSTGRES) throw new Error("PostgreSQL is not installed");
  const [owner, port] = [asOwner(), await freePort()];
  const folder = String(execFileSync("mktemp", ["-d", "/tmp/gezi-postgres.XXXXXX"], owner)).trim();
  const janitor = spawn("sh", ["-c", JANITOR, join(POSTGRES, "pg_ctl"), folder], { ...owner, stdio: ["pipe", "ignore", "ignore"] });
  const run = (program, ...args) => execFileSync(join(POSTGRES, program), ["-D", join(folder, "data"), ...args], owner);
  run("initdb", "--username=gezi", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync");
  run("pg_ctl", "start", "-l", join(folder, "log"), "-o", `-h 127.0.0.1 -p ${port} -k '' -c fsync=off`);
  async function stop() {
    janitor.stdin.end();
    await once(janitor, "exit");
  }
  return { url: `postgres://gezi@127.0.0.1:${port}/postgres`, stop };
}
