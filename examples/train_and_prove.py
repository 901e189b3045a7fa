"""Record, load, train, evaluate, save and simulate, with no ROS."""

import reactive_nav

reactive_nav.simulate("rule", seconds=150, episodes=4, record=True).write_record("lab.csv")
data = reactive_nav.load_data("lab.csv")
trained = reactive_nav.train(data, "elman", seed=1)
trained.policy.save("elman.json")
print("held out:", trained.scores["test_accuracy"])
print("all rows:", reactive_nav.evaluate("elman.json", data)["accuracy"])
for scores in reactive_nav.simulate(["elman.json", "rule"], "scitos_g5", "lab").scores:
    print("{policy}: pace {pace:.3f} m/s, {contacts} contacts".format(**scores))
