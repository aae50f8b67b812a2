from swimlab.table.legs_journey import route

__all__ = ["route"]
