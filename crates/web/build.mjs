// Builds target/hp67.html. `node crates/web/build.mjs [CARGO_PROFILE]`
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const web = dirname(fileURLToPath(import.meta.url));
const [root, page] = [resolve(web, "../.."), join(web, "page")];
const profile = process.argv[2] ?? "page";
const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
// Apart from the other builds, since it may need another toolchain.
const work = join(target, "web");

/** Runs a program to its end, and gives up with the advice if it fails. */
function run(program, args, cwd, advice) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = program === "npm" && process.platform === "win32";
  const env = { ...process.env, HP67_OUT: target };
  if (spawnSync(program, args, { cwd, env, shell, stdio: "inherit" }).status !== 0) {
    console.error(`\n\`${program} ${args[0]}\` failed. ${advice}`);
    process.exit(1);
  }
}

const cargo = (args, advice) =>
  run("cargo", [args[0], "--locked", "--target-dir", work, ...args.slice(1)], root, advice);
const npm = (...args) => run("npm", args, page, "The page needs Node.js 20.19 or later, with npm.");

cargo(
  ["build", "-p", "hp67-web", "--target", "wasm32-unknown-unknown", "--profile", profile],
  "The page needs Rust with one more target: rustup target add wasm32-unknown-unknown",
);
const wasm = join(work, "wasm32-unknown-unknown", profile === "dev" ? "debug" : profile, "hp67_web.wasm");
cargo(
  ["run", "--manifest-path", join(web, "bind/Cargo.toml"), "--example", "bind", "--", wasm, join(page, "wasm")],
  "Cargo.toml and crates/web/bind/Cargo.toml must name the same version of wasm-bindgen.",
);

const installed = join(page, "node_modules/.package-lock.json");
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(join(page, "package-lock.json")).mtimeMs) {
  npm("ci", "--no-audit", "--no-fund");
}
npm("run", "--silent", "bundle");

const built = join(target, "hp67.html");
console.log(`Built ${built}, ${(statSync(built).size / 1e6).toFixed(2)} MB.`);
