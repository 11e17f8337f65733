"""The desktop's side of the session bus: tray, file manager and notification daemon."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from jeepney import DBusAddress, HeaderFields, MessageType, new_method_call, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import DBusErrorResponse, unwrap_msg

from .processes import running, wait_for

_WATCHER = "org.kde.StatusNotifierWatcher"
_NOTIFICATIONS = "org.freedesktop.Notifications"
_PROPERTIES = "org.freedesktop.DBus.Properties"
_MENU = "com.canonical.dbusmenu"
_ITEM = "org.kde.StatusNotifierItem"
_DUNST = "org.dunstproject.cmd0"


@dataclass(frozen=True)
class Notification:
    summary: str
    body: str


class Panel:
    def __init__(self, address: str) -> None:
        self._address = address
        self._bus = open_dbus_connection(address)
        self.registrations: list[str] = []
        self.revealed: list[str] = []

    def offer_tray(self) -> None:
        server = open_dbus_connection(self._address)
        for name in (_WATCHER, "org.freedesktop.FileManager1"):
            server.send_and_get_reply(message_bus.RequestName(name))
        threading.Thread(target=self._serve, args=[server], daemon=True).start()

    def _serve(self, server: DBusConnection) -> None:
        with server, suppress(ConnectionError):
            while call := server.receive():
                if call.header.message_type != MessageType.method_call:
                    continue
                reply: tuple[Any, ...] = ()
                match call.header.fields[HeaderFields.member]:
                    case "RegisterStatusNotifierItem":
                        self.registrations.append(call.header.fields[HeaderFields.sender])
                    case "ShowItems":
                        self.revealed += call.body[0]
                    case "Get":
                        reply = ("v", (("b", True),))
                    case "GetAll":
                        reply = ("a{sv}", ({"IsStatusNotifierHostRegistered": ("b", True)},))
                server.send(new_method_return(call, *reply))

    def _call(self, name: str, path: str, interface: str, method: str, *typed: Any) -> Any:
        call = new_method_call(DBusAddress(path, name, interface), method, *typed)
        return unwrap_msg(self._bus.send_and_get_reply(call))

    def _on_item(self, path: str, interface: str, method: str, *typed: Any) -> Any:
        """Calls the newest tray icon. While the app renews itself there is none."""

        def answer() -> list[Any] | None:
            with suppress(DBusErrorResponse, IndexError):
                return [self._call(self.registrations[-1], path, interface, method, *typed)]
            return None

        return wait_for("the tray icon", answer)[0]

    def item_property(self, name: str) -> Any:
        return self._on_item("/StatusNotifierItem", _PROPERTIES, "Get", "ss", (_ITEM, name))[0][1]

    def tooltip(self) -> str:
        return str(self.item_property("ToolTip")[3])

    def menu(self) -> dict[str, int]:
        """Label -> id."""
        path = self.item_property("Menu")
        _, (_, _, items) = self._on_item(path, _MENU, "GetLayout", "iias", (0, -1, ["label"]))
        return {fields["label"][1]: number for _, (number, fields, _) in items if fields}

    def click(self, label: str) -> None:
        number = wait_for(f"the menu entry {label}", lambda: self.menu().get(label))
        event = (number, "clicked", ("i", 0), 0)
        address = DBusAddress(self.item_property("Menu"), self.registrations[-1], _MENU)
        # "Quit" may never answer.
        self._bus.send(new_method_call(address, "Event", "isvu", event))

    def _on_dunst(self, interface: str, method: str, *typed: Any) -> Any:
        return self._call(
            _NOTIFICATIONS, "/org/freedesktop/Notifications", interface, method, *typed
        )

    def waiting_notifications(self) -> int:
        return int(self._on_dunst(_PROPERTIES, "Get", "ss", (_DUNST, "displayedLength"))[0][1])

    def _await_notification(self) -> None:
        wait_for("a notification", self.waiting_notifications)

    def next_notification(self) -> Notification:
        """Dismisses it, too."""
        self._await_notification()
        self._on_dunst(_DUNST, "NotificationCloseLast")
        newest = self._on_dunst(_DUNST, "NotificationListHistory")[0][0]
        return Notification(newest["summary"][1], newest["body"][1])

    def click_notification(self) -> None:
        self._await_notification()
        self._on_dunst(_DUNST, "NotificationAction", "u", (0,))

    @contextmanager
    def notification_daemon(self, environment: dict[str, str]) -> Iterator[None]:
        config = f"{environment['HOME']}/dunstrc"
        with open(config, "w") as file:
            file.write("[global]\nmarkup = full\n[urgency_normal]\ntimeout = 0\n")
        with running(["dunst", "-config", config, "-verbosity", "crit"], environment), self._bus:
            owned = message_bus.NameHasOwner(_NOTIFICATIONS)
            wait_for("dunst", lambda: self._bus.send_and_get_reply(owned).body[0])
            yield
