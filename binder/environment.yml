# The list is pyproject.toml's, and a test keeps them the same. postBuild installs the package.
# Binder needs python=, not python>=.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - contourpy>=1.3
  - ipywidgets>=8.1.7
  - matplotlib-base>=3.9
  - numpy>=2.0
  - pandas>=2.2.3
  - pillow>=11
  - pooch>=1.8.2
  - python-calamine>=0.3.1
  - requests>=2.33
  - scipy>=1.14
  - tqdm>=4.67
  - ipykernel>=6.29.5
  - jinja2>=3.1.4
  - jupyter_client>=8.6.3
  - jupyterlab>=4.4
  - latex2mathml>=3.77
  - markdown-it-py>=3.0
  - mdit-py-plugins>=0.4.2
  - nbclient>=0.10
  - nbformat>=5.10.4
  - nbval>=0.11
  - nh3>=0.3
  - pip>=24.2
  - psutil>=7.0
  - pyzmq>=26.2
