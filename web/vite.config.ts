import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

// Vite's own list of licences covers only scripts.
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    const source = readFileSync("node_modules/@fontsource-variable/nunito/LICENSE");
    this.emitFile({ type: "asset", fileName: "font-licence.txt", source });
  },
};

export default defineConfig({
  base: "./",
  plugins: [fontLicence],
  build: {
    outDir: "../src/icetable/server/page",
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: addresses
    chunkSizeWarningLimit: 600, // kB: three.js, which only one game loads
    license: { fileName: "licences.md" },
  },
});
