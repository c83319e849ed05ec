# The build toolchain. `npm start` installs it into .toolchain/ when the machine has none.
name: triplelab
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - cmake=4.4.4
  - ninja=1.13.2
  - eigen=5.0.1
  - xsimd=14.2.0
  - unordered_dense=4.8.1
  - gtest=1.18.0
