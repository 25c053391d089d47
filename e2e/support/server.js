import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BINARY = process.env.GEZI_BIN || fileURLToPath(new URL("../../target/debug/gezi", import.meta.url));

/** Starts `gezi serve` on a free port, away from the user's own settings and data. */
export async function startServer(flags = [], environment = {}) {
  const folder = mkdtempSync(join(tmpdir(), "gezi-e2e-"));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GEZI_"));
  const place = { cwd: folder, env: { ...Object.fromEntries(inherited), GEZI_DB: join(folder, "gezi.db"), GEZI_LOG: "warn", ...environment } };
  const child = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", ...flags], { ...place, stdio: ["ignore", "pipe", "inherit"] });
  const url = await new Promise((resolve, reject) => {
    let printed = "";
    child.stdout.on("data", (chunk) => {
      printed += chunk;
      const address = printed.match(/(http:\/\/[\w.]+:\d+)\D/);
      if (address) resolve(address[1]);
    });
    child.on("error", (error) => reject(new Error(`${error.message}. Run \`cargo xtask test\`, or set GEZI_BIN.`)));
    child.on("exit", (status) => reject(new Error(`gezi serve ended with status ${status} and gave no address`)));
  });
  async function stop() {
    if (child.kill()) await once(child, "exit");
    rmSync(folder, { recursive: true, force: true });
  }
  return { url, stop, admin: (...words) => execFileSync(BINARY, ["admin", ...words], place) };
}
