import { defineConfig } from "vitest/config";
import usual from "../../vitest.config";

export default defineConfig({
  ...usual,
  test: {
    include: ["test/board/*.board.ts"],
    globalSetup: ["test/global-setup.ts", "test/board/global-setup.ts"],
    reporters: "verbose",
    maxWorkers: "100%",
    testTimeout: 1_200_000,
  },
});
