# What the launchers build. They then install requirements.txt with pip.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pango
