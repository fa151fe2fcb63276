package paramatch.probe;

import com.google.gson.Gson;
import java.awt.Window;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.swing.JMenuItem;
import javax.swing.SwingUtilities;
import org.omegat.Main;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.core.data.PrepareTMXEntry;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.events.IApplicationEventListener;
import org.omegat.gui.main.ProjectUICommands;
import org.omegat.gui.matches.FindMatchesThread;
import org.omegat.util.Preferences;

/**
 * Starts the real OmegaT for tests/omegat, and answers a JSON line on standard output to each JSON
 * list on standard input. It knows nothing of the plugin's classes: it sees what a user sees.
 */
public final class Probe {
  private static final Gson GSON = new Gson();
  private static final PrintStream REPLIES =
      new PrintStream(System.out, true, StandardCharsets.UTF_8);

  private static Screen screen;

  private Probe() {}

  public static void main(String[] arguments) {
    System.setOut(System.err);
    CoreEvents.registerApplicationEventListener(
        new IApplicationEventListener() {
          @Override
          public void onApplicationStartup() {
            screen = new Screen();
            new Thread(Probe::serve, "probe").start();
          }

          @Override
          public void onApplicationShutdown() {}
        });
    Main.main(arguments);
  }

  private static void serve() {
    try (BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
      for (String line; (line = input.readLine()) != null; ) {
        String[] command = GSON.fromJson(line, String[].class);
        awaitMainWindow();
        FutureTask<Object> task = new FutureTask<>(() -> obey(command));
        SwingUtilities.invokeAndWait(task);
        try {
          REPLIES.println(GSON.toJson(Map.of("result", task.get())));
        } catch (ExecutionException failure) {
          REPLIES.println(GSON.toJson(Map.of("error", failure.getCause().toString())));
        }
      }
    } catch (IOException | InterruptedException | InvocationTargetException failure) {
      failure.printStackTrace();
    }
    Runtime.getRuntime().halt(0); // the test has gone
  }

  /** OmegaT shows it some time after it has told its plugins that it has started. */
  private static void awaitMainWindow() throws InterruptedException {
    while (!Core.getMainWindow().getApplicationFrame().isShowing()) {
      Thread.sleep(50);
    }
  }

  private static Object obey(String[] command) throws Exception {
    switch (command[0]) {
      case "see":
        return screen.see();
      case "searching":
        return Thread.getAllStackTraces().keySet().stream()
            .anyMatch(FindMatchesThread.class::isInstance);
      case "saved":
        return !Core.getProject().isProjectModified() && screen.menuItem("Quit").isEnabled();
      case "heap":
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      case "find":
        return screen.find(command[1], command[2]);
      case "pointed_at":
        return Windows.button(command[1]).getMousePosition() != null;
      case "preference":
        return Preferences.getPreference(command[1]);
      case "screenshot":
        return Windows.screenshot(command[1], command[2]);
      case "corner":
        return Windows.corner(command[1]);
      case "ends":
        return screen.ends(command[1]);
      case "menu":
        JMenuItem item = screen.menuItem(command[1]);
        SwingUtilities.invokeLater(item::doClick);
        break;
      case "open":
        ProjectUICommands.projectOpen(new File(command[1]), true);
        break;
      case "close":
        Arrays.stream(Window.getWindows())
            .filter(
                window ->
                    window.isShowing() && window != Core.getMainWindow().getApplicationFrame())
            .forEach(Window::dispose);
        break;
      case "issues":
        Core.getIssues().showAll();
        break;
      case "advance_with_tab":
        Core.getEditor().getSettings().setUseTabForAdvance(Boolean.parseBoolean(command[1]));
        break;
      case "page":
        Windows.selectInTree(command[1]);
        break;
      case "focus":
        Core.getEditor().requestFocus();
        break;
      case "go":
        Core.getEditor().gotoEntry(Integer.parseInt(command[1]));
        break;
      case "write":
        Core.getEditor().replaceEditText(command[1]);
        break;
      case "prefer":
        Preferences.setPreference(command[1], command[2]);
        break;
      case "store":
        store(Integer.parseInt(command[1]), command[2]);
        break;
      default:
        throw new IllegalArgumentException(command[0]);
    }
    return true;
  }

  /** Changes a translation behind the editor's back, as replace-all and team updates do. */
  private static void store(int segment, String translation) {
    SourceTextEntry entry = Core.getProject().getAllEntries().get(segment - 1);
    PrepareTMXEntry unit = new PrepareTMXEntry();
    unit.source = entry.getSrcText();
    unit.translation = translation;
    Core.getProject().setTranslation(entry, unit, true, null);
  }
}
