import { deflateRawSync } from "node:zlib";

/** The address of a share link. */
export function link(game, setup = {}, rest = {}) {
  const record = { v: 1, game, setup, seed: "1", ...rest };
  return `/#/open/${deflateRawSync(JSON.stringify(record)).toString("base64url")}`;
}
