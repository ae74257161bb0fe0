config.name = "Vendor"
lit_config.load_config(config, lit_config.params["prefix"] + "/share/mygpu/lit.cfg.py")
