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

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh
; InstallFiles, RemoveFiles and RemoveFolders, which name each file of this version.
!include "${LISTS}"

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Cartable"
; Windows lists one copy. Each other one is a value here: its folder, and its version.
!define OTHERS "Software\Cartable copies"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Cartable.Document"
!define PROGRAM "$INSTDIR\cartable.exe"
!define SHORTCUT "$SMPROGRAMS\Cartable.lnk"
!define FAILED 2
!define NEWER_INSTALLED 3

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
LangString Newer ${LANG_ENGLISH} "A newer Cartable ($1) is installed. Version ${VERSION} may be unable to open your library.$\n$\nInstall this older version anyway?"
LangString Newer ${LANG_FRENCH} "Une version plus récente de Cartable ($1) est installée. La version ${VERSION} risque de ne pas pouvoir ouvrir votre bibliothèque.$\n$\nInstaller quand même cette ancienne version ?"
LangString OldStays ${LANG_ENGLISH} "The version that is already installed could not be removed. If some of its files stay, Cartable may not start.$\n$\nInstall over it anyway?"
LangString OldStays ${LANG_FRENCH} "La version déjà installée n’a pas pu être retirée. S’il en reste des fichiers, Cartable risque de ne pas démarrer.$\n$\nInstaller quand même par-dessus ?"
LangString FilesStay ${LANG_ENGLISH} "Some files could not be removed from $INSTDIR. Close the programs that use them, then uninstall again."
LangString FilesStay ${LANG_FRENCH} "Certains fichiers de $INSTDIR n’ont pas pu être retirés. Fermez les programmes qui les utilisent, puis relancez la désinstallation."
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

; A silent installation takes No for the answer.
!macro QuitUnlessAgreed QUESTION CODE
  ${If} ${Cmd} `MessageBox MB_YESNO|MB_ICONEXCLAMATION|MB_DEFBUTTON2 "${QUESTION}" /SD IDNO IDNO`
    SetErrorLevel ${CODE}
    Quit
  ${EndIf}
!macroend

; Puts the copy in that folder in Windows' list of programs.
!macro List PLACE ITS_VERSION
  WriteRegStr HKCU "${LISTED}" DisplayName "Cartable"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${ITS_VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "${PLACE}\cartable.exe"
  WriteRegStr HKCU "${LISTED}" InstallLocation "${PLACE}"
  WriteRegStr HKCU "${LISTED}" UninstallString '"${PLACE}\${UNINSTALLER}"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"${PLACE}\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${LISTED}" EstimatedSize ${KIBIBYTES}
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
  DeleteRegValue HKCU "${OTHERS}" "${PLACE}"
!macroend

; Gives the Start menu's entry and the file type to the copy in that folder.
!macro Link PLACE
  ; The folder in which the shortcut starts.
  SetOutPath "${PLACE}"
  CreateShortcut "${SHORTCUT}" "${PLACE}\cartable.exe"
  WriteRegStr HKCU "${CLASSES}\.cartable" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(FileType)"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PLACE}\cartable.exe,0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PLACE}\cartable.exe" "%1"'
!macroend

Function AskBeforeDowngrade
  ; The copy in this folder, or else the listed one: all copies open the same library.
  ${GetFileVersion} "$INSTDIR\${UNINSTALLER}" $1
  ${VersionCompare} "$1" "${NUMBERS}" $0
  ${If} $0 != 1
    ReadRegStr $1 HKCU "${LISTED}" DisplayVersion
    ${VersionCompare} "$1" "${NUMBERS}" $0
  ${EndIf}
  ${If} $0 == 1
    !insertmacro QuitUnlessAgreed "$(Newer)" ${NEWER_INSTALLED}
  ${EndIf}
FunctionEnd

Function RememberListedCopy
  ReadRegStr $0 HKCU "${LISTED}" InstallLocation
  ${If} $0 != ""
  ${AndIf} $0 != $INSTDIR
    ReadRegStr $1 HKCU "${LISTED}" DisplayVersion
    WriteRegStr HKCU "${OTHERS}" $0 $1
  ${EndIf}
FunctionEnd

; Only the older version knows which files were its own.
Function RemoveOldVersion
  ${If} ${FileExists} "$INSTDIR\${UNINSTALLER}"
    ClearErrors
    ; With _?= it runs in place, and is waited for.
    ExecWait '"$INSTDIR\${UNINSTALLER}" /S _?=$INSTDIR' $0
    ${If} ${Errors}
    ${OrIf} $0 != 0
      !insertmacro QuitUnlessAgreed "$(OldStays)" ${FAILED}
    ${EndIf}
  ${EndIf}
FunctionEnd

Section
  Call AskBeforeDowngrade
  !insertmacro WaitUntilAllClosed
  Call RememberListedCopy
  Call RemoveOldVersion
  ; That may have listed another copy, which is about to give way again.
  Call RememberListedCopy

  ; First, so that an installation that is cut short can be removed too.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  !insertmacro List "$INSTDIR" "${VERSION}"

  !insertmacro InstallFiles
  !insertmacro Link "$INSTDIR"
  !insertmacro AnnounceFileTypes
SectionEnd

Function un.RemoveEntries
  Delete "${SHORTCUT}"
  ReadRegStr $0 HKCU "${CLASSES}\.cartable" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegKey HKCU "${CLASSES}\.cartable"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTED}"
FunctionEnd

; Gives the entries back to another copy, if one is still there.
Function un.ListAnotherCopy
  ${Do}
    EnumRegValue $0 HKCU "${OTHERS}" 0
    ${If} $0 == ""
      ${Break}
    ${EndIf}
    ${If} ${FileExists} "$0\cartable.exe"
      ReadRegStr $1 HKCU "${OTHERS}" $0
      !insertmacro List $0 $1
      !insertmacro Link $0
      ${Break}
    ${EndIf}
    ClearErrors
    DeleteRegValue HKCU "${OTHERS}" $0
  ${LoopUntil} ${Errors}
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilAllClosed
  ; By name, and folders only once empty: what the user put there, such as a portable library, stays.
  ClearErrors
  !insertmacro RemoveFiles
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(FilesStay)" /SD IDOK
    SetErrorLevel ${FAILED}
    Quit
  ${EndIf}
  !insertmacro RemoveFolders
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"

  DeleteRegValue HKCU "${OTHERS}" "$INSTDIR"
  ; The shortcut and the file type are the listed copy's.
  ReadRegStr $0 HKCU "${LISTED}" InstallLocation
  ${If} $0 == $INSTDIR
    Call un.RemoveEntries
    Call un.ListAnotherCopy
    !insertmacro AnnounceFileTypes
  ${EndIf}
  EnumRegValue $0 HKCU "${OTHERS}" 0
  ${If} $0 == ""
    DeleteRegKey HKCU "${OTHERS}"
  ${EndIf}
SectionEnd
