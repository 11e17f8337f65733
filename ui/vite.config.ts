import { defineConfig } from "vite";

export default defineConfig({
  // The content security policy allows no data: URLs.
  build: { assetsInlineLimit: 0, modulePreload: false },
});
