import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from swimlab.core.load import THINGS, known_thing, read_load

WEIGHTS = """padded 10, hide 12, leather 15, elfin chain 15, studded leather 20, chain shirt 20,
breastplate 20, ring mail 25, chain mail 30, banded 35, scale 40, splint 40, half plate 40,
plate mail 45, field plate 55, full plate 65, clothes 3, boots 3, robe 2.5, cloak 2.5, helm 4.5,
shield 5, large shield 10, dagger 1, short sword 2, long sword 3, club 3, spear 3, mace 4,
hand axe 5, short bow 5, crossbow 5, two-handed sword 6, battle axe 7.5, long bow 10, backpack 2,
torch 2.5, waterskin 5, rope 7.5"""


def test_every_thing_has_its_weight_and_a_source():
    rows = [row.strip().rsplit(" ", 1) for row in WEIGHTS.split(",")]
    assert [read_load(name).pounds for name, _ in rows] == [float(pounds) for _, pounds in rows]
    assert len(THINGS) == len(rows) and all(thing.source for thing in THINGS.values())


@pytest.mark.parametrize(
    ("pounds", "spellings"),
    [
        (30, ["Chainmail", "chain-mail armor", "mail", "a hauberk", "chain mail +1", "+2 mail."]),
        (40, ["chain mail (40 lb)", "mail +1 (40 lbs.)", "mail: 40 lb", "40 lb of gold", 40]),
        (2, ["2 daggers", "two knives", "dagger x2", "2× dagger", "dagger (2)", "dirk, dirk"]),
        (38, ["mail, shield, 3 lb", "mail and a shield plus 3 lb", "mail\nshield; lute (3 lb)"]),
        (38, [["mail", "shield", "3 lb"], "mail,shield,3lb", "mail, 8 lb, none"]),
        (6, ["3 daggers (2 lb each)", "20 arrows (6 lb in all)", "10 ft pole (6 lb)"]),
        (6.5, ["shield, 1,5 lb", "shield, 1 1/2 lb", "shield, 1½ lb", "shield, 1.5 lb"]),
        (7.5, ["rope", "50 ft rope", "rope (50 ft)", "3 torches"]),
        (1.25, ["one and a quarter pounds", "1 lb, 1/4 lb"]),
        (5 + 2.2046226, ["shield, 1 kg"]),
    ],
)
def test_every_way_to_list_a_load_gives_the_same(pounds, spellings):
    for typed in spellings:
        assert read_load(typed).pounds == approx(pounds), typed


def test_a_load_knows_the_unit_that_it_was_given_in():
    units = [read_load(typed).unit for typed in ("8 lb", "helm", "3 kg", "4%", "45/150")]
    assert units == ["lb", "lb", "kg", "percent", "percent"]
    assert (read_load("45/150").percent, read_load("4", bare="percent").percent) == (30, 4)
    assert not any(map(read_load, ["", " ", "none", "Naked", "no armour", "0%", "0 lb", None, []]))


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("chian mail, shield", "“chian mail”. Did you mean “chain mail”"),
        ("no shield", "“no shield”"),
        ("mail shield 3 lb", "“mail shield”. Put a comma"),
        ("mail, 4%", "“4%” as a weight"),
        ("dagger, 42/180 lb", "“42/180 lb” isn't one weight"),
        ("mail, 3", "“3” as a weight"),
        ("2 daggers (3 lb)", "“3 lb each” or “3 lb in all”"),
        ("shield, -3 lb", "0 or more"),
        ("1,200 lb", "two ways"),
        ("0 daggers", "count"),
        ("dagger, " * 600, "4,000 characters"),
    ],
    ids=range(11),
)
def test_what_cant_be_weighed_is_refused_by_name(typed, says):
    with pytest.raises(ValueError, match=says):
        read_load(typed)


def test_only_things_in_the_table_are_known():
    assert known_thing("Helmet +1").name == "helm"
    assert [known_thing(text) for text in ("lute", "lute (2 lb)", "3 lb", "Grease")] == [None] * 4
    assert read_load("dragon armour (15 lb)").worn and not read_load("lute (2 lb)").worn


weights = st.builds("{:.4f} {}".format, st.floats(0, 999), st.sampled_from(["lb", "kg"]))
names, counts = st.sampled_from(list(THINGS)), st.integers(1, 30)
entries = (
    weights
    | st.builds("{} x {}".format, counts, names)
    | st.builds("{} {} ({} in all)".format, counts, names | st.just("Orla's 李"), weights)
)


@given(st.lists(entries, max_size=5) | st.floats(0, 200).map("{!r}%".format))
def test_a_load_reads_back_whole(typed):
    load = read_load(typed)
    assert read_load(str(load)) == load
