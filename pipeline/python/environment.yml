# What .ci/run installs from conda-forge. The checkers are pinned, as their verdicts change with releases.
dependencies:
  - python=3.14
  - pip
  - flit-core
  - numpy=2
  - pandas=3.0
  - matplotlib-base
  - pytest
  - ruff=0.16
  - mypy=1.20
  - pandas-stubs=3.0
