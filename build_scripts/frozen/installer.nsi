; The Windows installer. installer.py defines FOLDER, LISTS, OUT, ICON, PICTURE, VERSION, NUMBERS and UNINSTALLER.

; Debian's NSIS makes 64-bit installers. The official one makes only 32-bit ones, which Windows runs too.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user
; A program with one file skipped would not start.
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
; InstallFiles and RemoveFiles, which name each file of this version.
!include "${LISTS}"

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Cartable"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Cartable.Document"
!define PROGRAM "$INSTDIR\cartable.exe"
!define SHORTCUT "$SMPROGRAMS\Cartable.lnk"
!define FAILED 2

Name "Cartable"
BrandingText "Cartable ${VERSION}"
OutFile "${OUT}"
; Apart from the library, which is in $LOCALAPPDATA\Cartable.
InstallDir "$LOCALAPPDATA\Programs\Cartable"
InstallDirRegKey HKCU "${LISTED}" InstallLocation

VIProductVersion "${NUMBERS}"
VIAddVersionKey /LANG=0 ProductName "Cartable"
VIAddVersionKey /LANG=0 FileDescription "Cartable"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "$(Open)"
!define MUI_FINISHPAGE_SHOWREADME "$INSTDIR\$(QuickStartFile)"
!define MUI_FINISHPAGE_SHOWREADME_TEXT "$(QuickStart)"
!define MUI_FINISHPAGE_SHOWREADME_NOTCHECKED
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(LibraryStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language is used. The first is for any other.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French

LangString Welcome ${LANG_ENGLISH} "This installs Cartable ${VERSION} for you alone. It needs no administrator rights.$\n$\nIf you already have Cartable, your characters, campaigns and settings are kept."
LangString Welcome ${LANG_FRENCH} "Cartable ${VERSION} va être installé pour votre compte seulement, sans droits d’administration.$\n$\nSi vous avez déjà Cartable, vos personnages, vos campagnes et vos réglages sont conservés."
LangString Installed ${LANG_ENGLISH} "Cartable is in the Start menu, and a double-click on a .cartable file opens it."
LangString Installed ${LANG_FRENCH} "Cartable est dans le menu Démarrer, et un double-clic sur un fichier .cartable l’ouvre."
LangString Open ${LANG_ENGLISH} "Open Cartable"
LangString Open ${LANG_FRENCH} "Ouvrir Cartable"
LangString QuickStart ${LANG_ENGLISH} "Read the quick start"
LangString QuickStart ${LANG_FRENCH} "Lire la prise en main"
LangString QuickStartFile ${LANG_ENGLISH} "${QUICK_START_en}"
LangString QuickStartFile ${LANG_FRENCH} "${QUICK_START_fr}"
LangString FileType ${LANG_ENGLISH} "Cartable character or campaign"
LangString FileType ${LANG_FRENCH} "Personnage ou campagne Cartable"
LangString Running ${LANG_ENGLISH} "Cartable is open. Close it, then click Retry."
LangString Running ${LANG_FRENCH} "Cartable est ouvert. Fermez-le, puis réessayez."
LangString LibraryStays ${LANG_ENGLISH} "This removes the program. Your characters, campaigns and backups stay on this computer, and Cartable finds them if you install it again."
LangString LibraryStays ${LANG_FRENCH} "Seul le programme est retiré. Vos personnages, vos campagnes et vos sauvegardes restent sur cet ordinateur, et Cartable les retrouvera si vous le réinstallez."

; Windows lets no one write to a program that is running.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "$INSTDIR\${FILE}"
    SetFileAttributes "$INSTDIR\${FILE}" NORMAL
    ClearErrors
    FileOpen $0 "$INSTDIR\${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${FAILED}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilAllClosed
  !insertmacro WaitUntilClosed cartable.exe
  !insertmacro WaitUntilClosed cartable-cli.exe
!macroend

!macro AnnounceFileTypes
  ; SHCNE_ASSOCCHANGED
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro WaitUntilAllClosed
  ; Only the older version knows which files were its own. With _?= it runs in place, and is waited for.
  ${If} ${FileExists} "$INSTDIR\${UNINSTALLER}"
    ExecWait '"$INSTDIR\${UNINSTALLER}" /S _?=$INSTDIR'
  ${EndIf}

  ; First, so that an installation that is cut short can be removed too.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${LISTED}" DisplayName "Cartable"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${LISTED}" EstimatedSize ${KIBIBYTES}
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1

  !insertmacro InstallFiles

  ; The folder in which the shortcut starts.
  SetOutPath "$INSTDIR"
  CreateShortcut "${SHORTCUT}" "${PROGRAM}"
  WriteRegStr HKCU "${CLASSES}\.cartable" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(FileType)"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro AnnounceFileTypes
SectionEnd

Section Uninstall
  !insertmacro WaitUntilAllClosed
  ; By name, and folders only once empty: what the user put there, such as a portable library, stays.
  !insertmacro RemoveFiles
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"

  Delete "${SHORTCUT}"
  ReadRegStr $0 HKCU "${CLASSES}\.cartable" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegKey HKCU "${CLASSES}\.cartable"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTED}"
  !insertmacro AnnounceFileTypes
SectionEnd
