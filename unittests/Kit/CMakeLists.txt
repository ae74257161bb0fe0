mygpu_add_unittest(KitTests CAPITest.cpp DriverTest.cpp LINK MyGPUKit)
