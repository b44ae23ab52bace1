import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

// Vite's own list of licences covers only scripts.
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    const source = readFileSync("node_modules/@fontsource-variable/nunito/LICENSE");
    this.emitFile({ type: "asset", fileName: "font-licence.txt", source });
  },
};

// The server sends these to browsers that take them, and so compresses nothing itself.
const gzippedCopies: Plugin = {
  name: "gzipped-copies",
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(js|css)$/.test(each))) {
      writeFileSync(`${dir}/${name}.gz`, gzipSync(readFileSync(`${dir}/${name}`), { level: 9 }));
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [fontLicence, gzippedCopies],
  build: {
    target: ["chrome120", "firefox121", "safari17.2"], // as docs/playing.md says
    outDir: "../src/icetable/server/page",
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: addresses
    chunkSizeWarningLimit: 600, // kB: three.js, which only one game loads
    license: { fileName: "licences.md" },
  },
});
