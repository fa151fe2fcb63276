; The Windows installer. It unpacks the program, and install.py does the rest.
; make.py defines VERSION, PROGRAM, KILOBYTES and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID zlib

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WinVer.nsh

!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\paramatch"
!define NEEDS_A_STEP 4

Name "paramatch ${VERSION}"
BrandingText "paramatch ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\paramatch"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName paramatch
VIAddVersionKey FileDescription "paramatch installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "Apache-2.0; see the folder licences"

Var Program
Var Code
Var Report
Var Outcome

!define MUI_WELCOMEPAGE_TITLE "Install paramatch for OmegaT"
!define MUI_WELCOMEPAGE_TEXT "paramatch finds what you have already translated, even in other \
  words, and shows it in OmegaT 6.0 or later.$\n$\nIt is installed for you alone, and runs in the \
  background whenever you are logged in. Your text never leaves this computer.$\n$\nAn older \
  version is replaced, and your memories are kept.$\n$\nClose OmegaT, then click Install."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$Outcome"
!define MUI_FINISHPAGE_TEXT "$Report"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "paramatch and its OmegaT plugin will be removed. Your \
  memories are kept. Close OmegaT, then click Uninstall."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Sets $Code and $Report.
!macro RunInstallScript ARGUMENTS
  InitPluginsDir
  StrCpy $Code 1
  ExecWait '"$Program\pythonw.exe" "$Program\install.py" ${ARGUMENTS} --report "$PLUGINSDIR\report"' $Code
  StrCpy $Report ""
  FileOpen $0 "$PLUGINSDIR\report" r
  ${Do}
    FileReadUTF16LE $0 $1
    StrCpy $Report "$Report$1"
  ${LoopUntil} $1 == ""
  FileClose $0
  ${If} $Report == ""
    StrCpy $Code 1
    StrCpy $Report "Its program did not start. A virus scanner may have stopped it."
  ${EndIf}
  ${If} ${Silent} ; no window shows it
    FileOpen $0 "$TEMP\paramatch-installer.txt" w
    FileWriteUTF16LE /BOM $0 "$Report"
    FileClose $0
  ${EndIf}
  ; So that a new terminal has the new PATH. The time is allowed to each open window.
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=300
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "paramatch needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
  ; Two at once would each delete the other's folder.
  System::Call 'kernel32::CreateMutex(p 0, i 0, t "paramatch installer") p ?e'
  Pop $0
  ${If} $0 = 183 ; ERROR_ALREADY_EXISTS
    MessageBox MB_ICONSTOP "paramatch is already being installed." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function .onInstFailed
  SetOutPath "$TEMP"
  ${If} $Program != ""
    RMDir /r "$Program"
    RMDir "$INSTDIR"
  ${EndIf}
FunctionEnd

Section
  AddSize 40000 ; for Python's compiled modules
  StrCpy $0 0
  ${Do}
    IntOp $0 $0 + 1
    StrCpy $Program "$INSTDIR\version-${VERSION}-$0"
  ${LoopWhile} ${FileExists} "$Program"

  DetailPrint "Copying files..."
  SetDetailsPrint listonly
  SetOutPath "$Program"
  File /r "${PROGRAM}/*"
  SetOutPath "$INSTDIR"
  SetDetailsPrint both

  DetailPrint "Installing the plugin and checking that it all works..."
  SetDetailsPrint listonly
  !insertmacro RunInstallScript ""
  SetDetailsPrint both
  ${If} $Code = 0
    StrCpy $Outcome "paramatch is installed"
  ${ElseIf} $Code = ${NEEDS_A_STEP}
    StrCpy $Outcome "One more step is needed"
  ${Else}
    MessageBox MB_ICONSTOP "paramatch ${VERSION} was not installed. Your memories, and any older \
      version, are as they were.$\n$\n$Report" /SD IDOK
    SetErrorLevel 1
    Abort "Not installed."
  ${EndIf}

  StrCpy $0 "$Program"
  StrCpy $Program "" ; it is in use now, whatever else fails
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${APP_KEY}" DisplayName paramatch
  WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APP_KEY}" DisplayIcon "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${APP_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APP_KEY}" Program "$0"
  WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1
  SetErrorLevel $Code
SectionEnd

; Only what was installed is deleted, as the folder may be one that the user keeps other things in.
Section Uninstall
  DetailPrint "Removing the plugin and the program..."
  SetDetailsPrint listonly
  SetOutPath "$TEMP"
  ReadRegStr $Program HKCU "${APP_KEY}" Program
  ${If} $Program != ""
    ${If} ${FileExists} "$Program\pythonw.exe"
      !insertmacro RunInstallScript --remove
      ${If} $Code <> 0
        MessageBox MB_ICONSTOP "paramatch was not removed.$\n$\n$Report" /SD IDOK
        SetErrorLevel 1
        Abort "Not removed."
      ${EndIf}
    ${EndIf}
    RMDir /r "$Program"
  ${EndIf}
  Delete "$INSTDIR\bin\paramatch.exe"
  RMDir "$INSTDIR\bin"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${APP_KEY}"
  SetDetailsPrint both
  ${If} $Report != ""
    MessageBox MB_ICONINFORMATION "$Report" /SD IDOK
  ${EndIf}
SectionEnd
