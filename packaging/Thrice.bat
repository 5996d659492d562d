@echo off
rem Opens Thrice from this checkout.
where py >nul 2>nul && (set "python=py -3") || (set "python=python")
%python% "%~dp0launch.py" %* && exit /b
echo Thrice did not start. It needs Python 3.11 or newer.
pause
exit /b 1
