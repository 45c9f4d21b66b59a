@echo off
rem Starts ShadowFate. This gets a Python for the launcher, and the rest is in the folder "launcher".
setlocal
cd /d "%~dp0"
set "root=%LOCALAPPDATA%\shadowfate-launcher"
set "python=%root%\environment\python.exe"
set "PATH=%root%\environment\Library\bin;%PATH%;%LOCALAPPDATA%\micromamba"
if not exist environment.yml (echo Extract the whole ZIP first: right-click it, and choose Extract All.& goto give_up)
"%python%" -Es -m launcher.ready 2>nul && goto run

where /q micromamba && goto build
choice /m "ShadowFate needs micromamba, a small free program that fetches Python. Install it"
if errorlevel 2 goto give_up
echo If the installer asks to initialize micromamba, answer n.
powershell -NoProfile -Command "Invoke-Expression (Invoke-WebRequest -UseBasicParsing https://micro.mamba.pm/install.ps1).Content"

:build
micromamba --version >nul || (echo micromamba was not installed, or it needs this from Microsoft: https://aka.ms/vs/17/release/vc_redist.x64.exe& goto give_up)
echo Step 1 of 2: fetching Python and Pango. This takes a few minutes, and is done once.
mkdir "%root%\environment\conda-meta" 2>nul & type nul >>"%root%\environment\conda-meta\history"
micromamba install --yes --root-prefix "%root%" --prefix "%root%\environment" --file environment.yml && goto run
echo That failed. Check the internet connection and the free disk space, and start again.
goto give_up

:run
"%python%" -Es -m launcher %* && exit /b 0

:give_up
pause
exit /b 2
