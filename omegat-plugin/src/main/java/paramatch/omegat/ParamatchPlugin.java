package paramatch.omegat;

import org.omegat.core.CoreEvents;
import org.omegat.core.events.IApplicationEventListener;
import org.omegat.util.Log;
import paramatch.omegat.ui.Dialogs;

/** The class that OmegaT loads. It touches none of OmegaT's internals, so it always can. */
public final class ParamatchPlugin {
  private ParamatchPlugin() {}

  public static void loadPlugins() {
    CoreEvents.registerApplicationEventListener(
        new IApplicationEventListener() {
          @Override
          public void onApplicationStartup() {
            try {
              new Controller().install();
            } catch (ReflectiveOperationException | RuntimeException | LinkageError cause) {
              explainSteppingAside(cause);
            }
          }

          @Override
          public void onApplicationShutdown() {}
        });
  }

  /** The daemon serves other programs too, so it stays. */
  public static void unloadPlugins() {}

  static void explainSteppingAside(Throwable cause) {
    Log.log(cause);
    Dialogs.tell(Messages.get("problem.internals"));
  }
}
