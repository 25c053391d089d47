import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../target/test-results",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Generous, so that only a fault, never a busy machine, runs into them.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    actionTimeout: 20_000,
    locale: "en-US",
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env.GEZI_CHROMIUM || undefined,
      // A name for the test server under which it is not a secure context, as on a school's network.
      args: ["--host-resolver-rules=MAP classroom.test 127.0.0.1", "--no-proxy-server", "--disable-gpu"],
    },
  },
});
