"""A host's own projection, which follows a game: python dice_tally.py GAME TALLY.db

It counts the dice that everybody has rolled in the open, undone ones included. Each record's dice
and its number are stored in one transaction, so a restart neither misses nor repeats any.
"""

import json
import sys
from contextlib import closing

from eventsourcing.persistence import Tracking
from eventsourcing.sqlite import SQLiteDatastore, SQLiteTrackingRecorder
from eventsourcing.system import NotificationLogReader

from radlog.session import Session


class DiceTally(SQLiteTrackingRecorder):
    def construct_create_table_statements(self):
        dice = "CREATE TABLE IF NOT EXISTS dice (who TEXT, sides INTEGER, face INTEGER)"
        return [*super().construct_create_table_statements(), dice]

    def follow(self, log, name="game"):
        """Take in the records that have come since the last call, in whichever process."""
        start = (self.max_tracking_id(name) or 0) + 1
        for notification in NotificationLogReader(log).read(start=start):
            with self.datastore.transaction(commit=True) as cursor:
                self._insert_tracking(cursor, Tracking(name, notification.id))
                cursor.executemany("INSERT INTO dice VALUES (?, ?, ?)", dice_in(notification))

    def counts(self):
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute("SELECT who, count(*) FROM dice GROUP BY who")
            return dict(map(tuple, cursor.fetchall()))


def dice_in(notification):
    for event in json.loads(notification.state)["events"]:
        # An amendment repeats the rolls that it keeps, and they were counted the first time.
        if event["type"] == "DiceRolled" and "kept" not in event:
            for sides, face in zip(event["sides"], event["faces"], strict=True):
                yield event["who"], sides, face


def main(game, database):
    with Session.open(game) as session, closing(SQLiteDatastore(database)) as datastore:
        tally = DiceTally(datastore)
        tally.create_table()
        tally.follow(session.notification_log(seat="table"))
        return tally.counts()


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
