package paramatch.omegat.ui;

import java.io.File;
import java.util.List;
import java.util.Locale;
import javax.swing.JFileChooser;
import paramatch.omegat.Messages;

/** Asks for files. Each answer is a full path, or null if the user cancels. */
public final class FileDialogs {
  private static final int ENDINGS_NAMED = 8;

  private static File lastFolder;

  private FileDialogs() {}

  /** With no endings, any file is offered. */
  public static String open(String titleKey, List<String> endings, int mode, String start) {
    JFileChooser chooser = chooser(titleKey, endings);
    chooser.setFileSelectionMode(mode);
    if (start != null) {
      chooser.setCurrentDirectory(new File(start).getParentFile());
    }
    return chooser.showOpenDialog(Dialogs.activeWindow()) == JFileChooser.APPROVE_OPTION
        ? chosen(chooser).getPath()
        : null;
  }

  /** A name with none of the endings gets the first. It asks before a file is replaced. */
  public static String save(String titleKey, String name, List<String> endings) {
    JFileChooser chooser = chooser(titleKey, endings);
    chooser.setSelectedFile(new File(name.replaceAll("[\\\\/:*?\"<>|]", "-") + endings.get(0)));
    if (chooser.showSaveDialog(Dialogs.activeWindow()) != JFileChooser.APPROVE_OPTION) {
      return null;
    }
    File file = chosen(chooser);
    file = hasEnding(file, endings) ? file : new File(file + endings.get(0));
    boolean isFree =
        !file.exists()
            || Dialogs.confirm(Messages.get("files.exists", file.getName()), "files.replace");
    return isFree ? file.getPath() : null;
  }

  private static JFileChooser chooser(String titleKey, List<String> endings) {
    JFileChooser chooser = new JFileChooser(lastFolder);
    chooser.setDialogTitle(Messages.get(titleKey));
    if (!endings.isEmpty()) {
      chooser.setFileFilter(
          new javax.swing.filechooser.FileFilter() {
            @Override
            public boolean accept(File file) {
              return file.isDirectory() || hasEnding(file, endings);
            }

            @Override
            public String getDescription() {
              return endings.size() <= ENDINGS_NAMED
                  ? String.join(" ", endings)
                  : String.join(" ", endings.subList(0, ENDINGS_NAMED)) + " …";
            }
          });
    }
    return chooser;
  }

  private static File chosen(JFileChooser chooser) {
    lastFolder = chooser.getCurrentDirectory();
    return chooser.getSelectedFile().getAbsoluteFile();
  }

  private static boolean hasEnding(File file, List<String> endings) {
    return endings.stream().anyMatch(file.getName().toLowerCase(Locale.ROOT)::endsWith);
  }
}
