"""The shop's back office. It lives in the request's `state`, so nothing real is touched."""

from dataclasses import dataclass
from typing import Any

Record = dict[str, Any]


class ToolError(Exception):
    """Its argument names the sentence that explains it to the customer."""


@dataclass
class Shop:
    state: Record
    customer: str | None
    """Who is signed in."""

    def get_order(self, id: str) -> Record:
        order = self._order(id)
        return {"id": id, **order}

    def cancel_order(self, id: str) -> Record:
        order = self._order(id)
        if order["status"] != "preparing":
            raise ToolError("too_late")
        order["status"] = "cancelled"
        return {"id": id}

    def create_return(self, id: str) -> Record:
        if self._order(id)["status"] != "delivered":
            raise ToolError("not_delivered")
        returns = self.state.setdefault("returns", [])
        returns.append({"order": id})
        return {"id": id, "reference": f"R-{len(returns)}"}

    def get_customer(self) -> Record:
        return {"id": self.customer, **self._account()}

    def update_customer(self, address: str) -> Record:
        self._account()["address"] = address
        return {"id": self.customer, "address": address}

    def handoff(self, summary: str) -> Record:
        return {"ticket": "T-1"}

    def _order(self, id: str) -> Record:
        order: Record | None = self.state.get("orders", {}).get(id)
        # Somebody else's order looks exactly like one that does not exist.
        if not order or order["customer"] != self.customer:
            raise ToolError("no_such_order")
        return order

    def _account(self) -> Record:
        account: Record | None = self.state.get("customers", {}).get(self.customer)
        if not account:
            raise ToolError("signed_out")
        return account
