"""The data folder as a whole: opening it after a fault, backing it up, restoring and erasing."""

from thrice.upkeep.backups import Backup, back_up
from thrice.upkeep.data_folder import DataFolder
from thrice.upkeep.erasure import delete_run, forget
from thrice.upkeep.restoring import Restored, restore
from thrice.upkeep.upgrades import finish_upgrade

__all__ = [
    "Backup",
    "DataFolder",
    "Restored",
    "back_up",
    "delete_run",
    "finish_upgrade",
    "forget",
    "restore",
]
