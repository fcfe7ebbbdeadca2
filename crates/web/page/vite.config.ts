import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** The module `virtual:wasm` is the WebAssembly in gzip in Base64. */
function packedWasm(): Plugin {
  const pack = () => gzipSync(readFileSync("wasm/hp67_web_bg.wasm"), { level: 9 }).toString("base64");
  return {
    name: "packed-wasm",
    resolveId: (id) => (id === "virtual:wasm" ? "\0wasm" : null),
    load: (id) => (id === "\0wasm" ? `export default "${pack()}";` : null),
  };
}

/** Allows the page's own script and its worker, and nothing from anywhere else. */
function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const page = bundle["hp67.html"];
        const script = page?.type === "asset" && /<script[^>]*>([^]*)<\/script>/.exec(page.source.toString())?.[1];
        if (!script) throw new Error("the page has no inline script");
        const policy = [
          "default-src 'none'",
          `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
          "worker-src blob:",
          // CodeMirror writes its styles at run time.
          "style-src 'unsafe-inline'",
          "img-src data:",
          "base-uri 'none'",
          "form-action 'none'",
        ];
        page.source = page.source.toString().replace("THE POLICY", policy.join("; "));
      },
    },
  };
}

export default defineConfig({
  plugins: [viteSingleFile(), contentSecurityPolicy()],
  worker: { plugins: () => [packedWasm()] },
  build: {
    outDir: process.env.HP67_OUT ?? "../../../target",
    emptyOutDir: false,
    modulePreload: false,
    rolldownOptions: { input: "hp67.html", checks: { bundlerTimings: false } },
  },
});
