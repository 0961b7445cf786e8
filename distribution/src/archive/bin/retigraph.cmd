@echo off
rem Runs Retigraph from the folder above this script.
setlocal
for %%F in ("%~dp0..") do set "root=%%~fF"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

rem Unless told otherwise, DJL probes the network and sends telemetry as it starts.
set "DJL_OFFLINE=true"
set "OPT_OUT_TRACKING=true"
"%java%" "@%root%\config\jvm.options" "-Dretigraph.root=%root%" %JAVA_OPTS% -cp "%root%\lib\*" org.retigraph.pipeline.cli.Main %*
exit /b %ERRORLEVEL%
