"""What the releases before campaigns stored, as one campaign for each game. Pure functions of JSON.

Those releases kept a copy of a creature in each record that knew of it. Where the copies have drifted apart:

- A follower's own record is the truth of state, heads and wounds. One from the first release, which kept
  none of these, takes them from the fight. A company with nobody serving has left if any of its body ran.
- A follower is in the latest-saved fight of this device that has them, or else in the room where they wait.
  A room to which they were sent since that fight comes first. A foreign or binned fight holds nobody.
- In the campaign's other fights and rooms they are a seat, and a company's losses there stay as a plain
  group. In a foreign one, in another campaign, or with no record, they are a plain group.
- A fight is the truth for its room, even if the room's Start was undone.
- A duplicate that points at another's room or fight is unhooked from it.
"""

from morale.store.migrations.campaigns.assembly import migrate
from morale.store.migrations.campaigns.backups import backup_entries, bare
from morale.store.migrations.campaigns.fights import link_state
from morale.store.migrations.campaigns.old_tabs import taken_in

__all__ = ["backup_entries", "bare", "link_state", "migrate", "taken_in"]
