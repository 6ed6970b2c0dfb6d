import asyncio


async def work(name, delay):
    print("start", name)
    try:
        await asyncio.sleep(delay)
    except asyncio.CancelledError:
        print("cancelled", name)
        raise
    print("end", name)
    if name == "bad":
        raise ValueError(name)
    return name


async def pair():
    return await asyncio.gather(work("a", 0.2), work("b", 0.1))


async def main():
    task = asyncio.create_task(work("task", 0))
    print(await asyncio.gather(pair(), work("c", 0)), await task, await task, await asyncio.gather())
    print(await asyncio.gather(work("bad", 0), work("d", 0), return_exceptions=True))
    try:
        await asyncio.gather(work("slow", 60), work("bad", 0))
    except ValueError as error:
        print("caught", error)
    return "done"


print(asyncio.run(main()))


async def leave_a_task():
    asyncio.create_task(work("left", 60))


asyncio.run(leave_a_task())


async def forget_the_star():
    await asyncio.gather(work(name, 0) for name in "ab")


for slip in (forget_the_star(), main):
    try:
        asyncio.run(slip)
    except (TypeError, ValueError, RuntimeError):
        print("refused")
