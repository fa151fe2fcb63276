from paramatch.service.settings import read_settings, settings_path

__all__ = ["read_settings", "settings_path"]
