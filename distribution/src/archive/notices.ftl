Third-party notices

Retigraph comes with the libraries below, in lib/. They are unchanged, except that the native code
for other platforms is left out of their jars. Each is listed with the licences that its makers
declare and with their address, where its source and licence text can be found.

The licences listed are those of the Java libraries. Some of their jars also hold native code under
its own terms: FFmpeg (LGPL, version 3 or later), OpenBLAS, OpenCV, PyTorch, ONNX Runtime, XGBoost,
and OR-Tools with its solvers.
FFmpeg is linked dynamically; to use another build, replace its jar.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.name!library.artifactId} (${library.groupId}:${library.artifactId}:${library.version})
<#if library.url??>
  ${library.url}
</#if>
<#list entry.getValue() as licence>
  ${licence}
</#list>
</#list>
