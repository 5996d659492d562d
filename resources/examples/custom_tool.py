from thrice import Thrice, tool

STOCK = {"bolts": 412, "washers": 87, "hinges": 0}


@tool(effect="read")
def stock_level(item: str) -> str:
    """Tell how many of an item are in stock in the warehouse."""
    return f"{STOCK[item.lower()]} in stock" if item.lower() in STOCK else f"We have {[*STOCK]}."


with Thrice(tools=[stock_level]) as thrice:
    print(thrice.ask("How many washers are in stock?").wait().answer)
