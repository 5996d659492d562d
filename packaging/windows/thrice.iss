; Inno Setup's recipe. installers.py gives it Version and Dist.

[Setup]
AppId=app.thrice.desktop
AppName=Thrice
AppVersion={#Version}
DefaultDirName={autopf}\Thrice
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
UninstallDisplayIcon={app}\thrice-desktop.exe
OutputDir={#Dist}
OutputBaseFilename=thrice-{#Version}-windows-setup
Compression=lzma2/fast
WizardStyle=modern

[InstallDelete]
; An older release's libraries must not mix with the new ones. The user's data is elsewhere.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Dist}\thrice\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Thrice"; Filename: "{app}\thrice-desktop.exe"

[Run]
Filename: "{app}\thrice-desktop.exe"; Description: "Open Thrice"; Flags: postinstall nowait skipifsilent
