<?xml version="1.0" encoding="UTF-8"?>
<!-- Strideview's own type, and those that it opens and the shared database lacks. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-strideview-trace">
    <comment>Strideview trace</comment>
    <icon name="strideview"/>
    <glob pattern="*.svt"/>
    <magic><match type="string" offset="0" value="\x89SVT\r\n\x1a\n"/></magic>
  </mime-type>
  <mime-type type="text/x-cuda">
    <comment>CUDA source code</comment>
    <sub-class-of type="text/x-c++src"/>
    <glob pattern="*.cu"/>
  </mime-type>
  <mime-type type="application/x-numpy-array">
    <comment>NumPy array</comment>
    <glob pattern="*.npy"/>
    <magic><match type="string" offset="0" value="\x93NUMPY"/></magic>
  </mime-type>
  <mime-type type="application/x-numpy-archive">
    <comment>NumPy archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.npz"/>
  </mime-type>
  <mime-type type="application/x-matlab-data">
    <comment>MATLAB data</comment>
    <glob pattern="*.mat"/>
    <magic>
      <match type="string" offset="0" value="MATLAB 5.0 MAT-file"/>
      <match type="string" offset="0" value="MATLAB 7.3 MAT-file"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-safetensors">
    <comment>Safetensors file</comment>
    <glob pattern="*.safetensors"/>
  </mime-type>
  <mime-type type="text/x-matrix-market">
    <comment>Matrix Market matrix</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mtx"/>
    <magic><match type="string" offset="0" value="%%MatrixMarket"/></magic>
  </mime-type>
</mime-info>
