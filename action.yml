name: evalbot
description: Judge a pull request's change to a chatbot against an annotated suite.
branding:
  icon: check-circle
  color: green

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
  using: docker
  image: Dockerfile
