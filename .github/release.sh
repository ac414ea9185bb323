#!/usr/bin/env bash
# Tags a commit whose action.yml names a published image, so that users pull it instead of
# building it at every job. The branch itself keeps `image: Dockerfile`.
set -euo pipefail

version=$(sed -n 's/^__version__ = "\(.*\)"$/\1/p' evalbot/resources.py)
major="v${version%%.*}"
image="ghcr.io/${GITHUB_REPOSITORY,,}"

gh auth setup-git
if [ -n "$(git ls-remote --tags origin "v$version")" ]; then
  echo "::error::v$version is already released. Raise the version in evalbot/resources.py."
  exit 1
fi

docker build --tag "$image:$version" \
  --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
docker run --rm --entrypoint evalbot "$image:$version" demo
docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
docker push "$image:$version"
pinned=$(docker inspect --format '{{index .RepoDigests 0}}' "$image:$version")

# A new package is private, and then every user's job would fail at the pull.
docker logout ghcr.io
if ! docker manifest inspect "$image:$version" > /dev/null; then
  echo "::error::Make the package $image public, then release again."
  exit 1
fi

sed -i "s|^  image: Dockerfile$|  image: docker://$pinned|" action.yml
# GitHub refuses this token a tag whose workflows differ from the branches', so it holds none.
git rm -r --quiet --ignore-unmatch .github/workflows
git add action.yml
git -c user.name='github-actions[bot]' \
  -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
  commit --message "Release $version"
git push --atomic origin "HEAD:refs/tags/v$version" "+HEAD:refs/tags/$major"
gh release create "v$version" dist/*.whl --verify-tag --generate-notes
