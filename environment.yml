name: mdsumlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - numpy
  - scipy
  - scikit-learn
  - numba
  - lightgbm
  - wordfreq
  - pandas
  - matplotlib-base
  - seaborn-base
  - jupyterlab
  - papermill
  - pytorch-cpu
  - spacy
  - spacy-model-en_core_web_lg
  - transformers
  - distributed
  - pytest
  - ruff
  - mypy
