"""Rank Parquet partitions on a Dask cluster, and spread one exact job over its workers."""

import tempfile

import dask.dataframe as dd
import pandas as pd
from distributed import Client

import pokerodds as po

CARDS = [f"card{number}" for number in range(7)]


def with_category(partition):
    strengths = po.evaluate_many(partition[CARDS], threads=1)  # Dask supplies the parallelism
    return partition.assign(category=po.category_many(strengths))


if __name__ == "__main__":
    cluster = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with tempfile.TemporaryDirectory() as folder, Client(**cluster) as client:
        for seed in range(4):
            deals = pd.DataFrame(po.deal_many(100_000, 7, seed=seed), columns=CARDS)
            deals.to_parquet(f"{folder}/{seed}.parquet")
        # Without `meta`, Dask would try the function on made-up rows, which repeat a card.
        meta = with_category(deals[:0])
        ranked = dd.read_parquet(folder).map_partitions(with_category, meta=meta)
        print(f"one pair: {(ranked.category == po.Category.ONE_PAIR).mean().compute():.0%}")

        spot = ["22+,ATs+", "KQs,AJo+", "QQ+"], "Kd9h4h"
        distributed = po.equity(*spot, method="exact", executor=client.get_executor(pure=False))
        print("same as on one machine:", distributed == po.equity(*spot, method="exact"))
