package paramatch.omegat;

import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.core.events.IApplicationEventListener;
import org.omegat.util.Log;
import paramatch.omegat.review.Underlines;
import paramatch.omegat.ui.Dialogs;
import paramatch.omegat.ui.SidePane;

/** The class that OmegaT loads. It touches none of OmegaT's internals, so it always can. */
public final class ParamatchPlugin {
  private ParamatchPlugin() {}

  public static void loadPlugins() {
    Underlines underlines = new Underlines();
    Core.registerMarker(underlines);
    CoreEvents.registerApplicationEventListener(
        new IApplicationEventListener() {
          private volatile Controller controller;

          @Override
          public void onApplicationStartup() {
            try {
              // First, since OmegaT resets a layout that names a pane which is not there.
              SidePane pane = new SidePane();
              pane.install();
              controller = new Controller(pane, underlines);
              controller.install();
            } catch (ReflectiveOperationException | RuntimeException | LinkageError cause) {
              explainSteppingAside(cause);
            }
          }

          @Override
          public void onApplicationShutdown() {
            if (controller != null) {
              controller.finish();
            }
          }
        });
  }

  /** The daemon serves other programs too, so it stays. */
  public static void unloadPlugins() {}

  static void explainSteppingAside(Throwable cause) {
    Log.log(cause);
    Dialogs.tell(Messages.get("problem.internals"));
  }
}
