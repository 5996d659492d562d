"""The time and memory of a total over a 100 MB CSV file, as a script's query gets it."""

import random
import resource
import tempfile
import time
from pathlib import Path

from thrice.helpers import query

if __name__ == "__main__":
    chance, cents, rows = random.Random(1), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "sales.csv")).open("w", encoding="utf-8") as file:
            file.write("order,day,customer,town,quantity,amount\n")
            while rows % 1000 or file.tell() < 100_000_000:
                rows, price = rows + 1, chance.randrange(200_000)
                cents += price
                day = f"{chance.randint(1, 28):02}/{chance.randint(1, 12):02}/2026"
                who = f"Customer {chance.randrange(50_000)},{chance.choice(['Köln', 'Ely'])}"
                file.write(f"{rows},{day},{who},{chance.randint(1, 9)},{price / 100:.2f}\n")
        started = time.process_time()
        print(query("SELECT COUNT(*), SUM(amount) FROM sales", path))
    print(f"expected {rows} rows and {cents / 100:.2f}")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{time.process_time() - started:.0f} processor seconds, {megabytes} MB")
