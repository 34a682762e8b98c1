<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/lessons">
    <file>1-support-vectors.boundlab</file>
    <file>2-order.boundlab</file>
    <file>3-parzen.boundlab</file>
    <file>4-prior.boundlab</file>
    <file>5-mistakes.boundlab</file>
    <file>6-halving.boundlab</file>
    <file>7-sparse.boundlab</file>
    <file>8-margin.boundlab</file>
    <file>9-confidence.boundlab</file>
  </gresource>
</gresources>
