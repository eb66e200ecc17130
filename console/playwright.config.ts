import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The headless shell draws no browser window for each test, and so needs far less CPU.
  const found = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error("Put chromium on the PATH, or set TABLERO_CHROMIUM to a Chromium or Chrome executable.");
  return found;
}

export default defineConfig({
  testDir: "tests",
  outputDir: "target/test-results",
  reporter: "list",
  workers: 3,
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: process.env.TABLERO_URL ?? `http://127.0.0.1:${process.env.TABLERO_PORT ?? 8080}`,
    locale: "en-GB",
    timezoneId: "UTC",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.TABLERO_CHROMIUM || findChromium(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      ],
    },
  },
});
