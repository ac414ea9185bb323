name: evalbot on the runner
description: The same check as evalbot, outside its container, for a bot that needs the job's tools.

inputs:
  github-token:
    description: Reads baselines and writes the comment.
    default: ${{ github.token }}
  config:
    description: The configuration file, relative to the workspace.
    default: evalbot.yml
  shard:
    description: Run only this part of the suite, such as 2/8, and leave the verdict to a merge job.
  merge:
    description: If true, call no bot, and give the verdict on the shards of this workflow run.
    default: "false"
  comment-author:
    description: The login that github-token comments as, if it is a GitHub App's (my-app[bot]).
    default: github-actions[bot]
  python:
    description: Python 3.11 or later, for evalbot itself. Unless it has evalbot, one is installed aside.
    default: python3

outputs:
  verdict:
    description: pass, blocked or incomplete.
  new-critical:
    description: The number of new critical errors.
  reading:
    description: The result in one sentence. It can quote cases, so pass it to scripts through env.
  artifact-url:
    description: Where to download the result. Empty if nothing was uploaded.

runs:
  using: node24
  main: index.js
