// Starts `evalbot action` on the runner. A `run:` step could too, but GitHub gives the token
// that uploads artifacts to actions only.
const { spawn, spawnSync } = require("node:child_process");
const { mkdtempSync } = require("node:fs");
const { join } = require("node:path");

const source = join(__dirname, "..");

function must(command, ...args) {
  if (spawnSync(command, args, { stdio: "inherit" }).status === 0) return;
  console.log(
    "::error title=evalbot::evalbot could not be installed. It needs Python 3.11 or later: " +
      "add actions/setup-python before this step, or set the input `python`.",
  );
  process.exit(3);
}

// In an environment of its own, so that evalbot's dependencies never replace the bot's.
function install(python) {
  must(python, "-I", "-c", "import sys; sys.exit(sys.version_info < (3, 11))");
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP, "evalbot-python-"));
  const own = join(folder, process.platform === "win32" ? "Scripts" : "bin", "python");
  const pip = ["-I", "-m", "pip", "install", "--quiet", "--no-deps"];
  must(python, "-I", "-m", "venv", folder);
  must(own, ...pip, "--requirement", join(source, "requirements.lock"), source);
  return own;
}

const python = process.env.INPUT_PYTHON || "python3";
const hasEvalbot = spawnSync(python, ["-I", "-c", "import evalbot.github"]).status === 0;
const child = spawn(hasEvalbot ? python : install(python), ["-I", "-m", "evalbot", "action"], {
  stdio: "inherit",
});
// A cancelled job signals this process alone, and evalbot must live to save its traces.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (status) => process.exit(status ?? 3));
